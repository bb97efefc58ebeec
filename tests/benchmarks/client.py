"""A learner without a browser: it speaks Streamlit's own websocket protocol to a server on loopback."""

import asyncio
import json
import time

import requests
import websockets
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState


class Client:
    def __init__(self, server, page=""):
        self.url, self.page = server.url, page
        self.widgets, self.errors, self.step, self.page_hash = {}, 0, 0, ""

    async def open(self):
        address = self.url.replace("http", "ws") + "_stcore/stream"
        self.socket = await websockets.connect(
            address, subprotocols=["streamlit"], max_size=None, proxy=None, open_timeout=60, compression=None
        )
        await self.rerun()
        return self

    async def close(self):
        await self.socket.close()

    async def rerun(self, *states, fragment=""):
        """Milliseconds until the server has sent all that the action changes."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.page_script_hash, state.fragment_id = self.page, self.page_hash, fragment
        state.context_info.locale = "zh-CN"
        state.widget_states.widgets.extend(states)
        start = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(180):
            while (reply := await self.receive()).WhichOneof(
                "type"
            ) != "script_finished" or reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                pass
        return (time.perf_counter() - start) * 1000

    async def receive(self):
        reply = ForwardMsg.FromString(await self.socket.recv())
        kind = reply.WhichOneof("type")
        if kind == "new_session" and reply.new_session.initialize.session_id:
            self.session = reply.new_session.initialize.session_id
        elif kind == "navigation":
            self.page_hash = reply.navigation.page_script_hash
        elif kind == "delta" and (name := reply.delta.new_element.WhichOneof("type")):
            element = getattr(reply.delta.new_element, name)
            self.errors += name == "exception" or (name == "alert" and element.format == element.ERROR)
            if name == "slider" and element.value:
                self.step, self.last = int(element.value[0]), int(element.max)
            if identity := getattr(element, "id", ""):
                self.widgets[identity.split("-", 2)[-1]] = identity, reply.delta.fragment_id
        return reply

    def newest(self, prefix):
        return next(widget for key, widget in reversed(self.widgets.items()) if key.startswith(prefix))

    async def press(self, key):
        identity, fragment = self.widgets[key]
        return await self.rerun(WidgetState(id=identity, trigger_value=True), fragment=fragment)

    async def take_step(self):
        expected = self.step % self.last + 1
        took = await self.press("next_step" if expected > 1 else "first_step")
        self.errors += self.step != expected
        return took

    async def edit(self, row, text):
        edits = {"edited_rows": {str(row): {"c2": text}}, "added_rows": [], "deleted_rows": []}
        return await self.rerun(WidgetState(id=self.newest("grid_")[0], string_value=json.dumps(edits)))

    async def go(self, page):
        self.page, self.page_hash = page, ""
        return await self.rerun()

    async def upload(self, content):
        message = BackMsg()
        message.file_urls_request.request_id, message.file_urls_request.session_id = "1", self.session
        message.file_urls_request.file_names.append("table.csv")
        await self.socket.send(message.SerializeToString())
        while (reply := await self.receive()).WhichOneof("type") != "file_urls_response":
            pass
        (urls,) = reply.file_urls_response.file_urls
        await asyncio.to_thread(self.put, urls.upload_url, content)
        state = WidgetState(id=self.newest("upload_table")[0])
        state.file_uploader_state_value.uploaded_file_info.add(
            name="table.csv", size=len(content), file_id=urls.file_id, file_urls=urls
        )
        return await self.rerun(state)

    def put(self, path, content):
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(self.url + "_stcore/health").cookies["_streamlit_xsrf"]
            http.put(
                self.url + path.lstrip("/"),
                files={"file": ("table.csv", content)},
                headers={"X-Xsrftoken": token},
            ).raise_for_status()
