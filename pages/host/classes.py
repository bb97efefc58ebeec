"""Live classes answer at /r/ on the app's own server, ahead of Streamlit's routes."""

from starlette.types import ASGIApp, Receive, Scope, Send

from id3.room.rooms import Rooms
from id3.room.routes import class_app
from pages.host.address import base_path

ROOMS = Rooms()


def classes_path() -> str:
    return f"{base_path()}r"


class Classes:
    def __init__(self, app: ASGIApp) -> None:
        self.app, self.classes = app, class_app(ROOMS)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        root = classes_path()
        if scope["type"] != "http" or not f"{scope['path']}/".startswith(f"{root}/"):
            return await self.app(scope, receive, send)
        return await self.classes({**scope, "root_path": root}, receive, send)
