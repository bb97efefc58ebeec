"""What the app changes in Streamlit, its server and its page. Check all of it against a new Streamlit."""
