"""No calls to the outside."""

from streamlit import net_util


def stay_offline() -> None:
    # Faced with a websocket from a foreign origin, Streamlit looks up this machine's addresses through
    # outside hosts, and no setting turns that off.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
