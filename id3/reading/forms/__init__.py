"""Tables that come in a notation of their own, rather than as separated text. One module reads each."""
