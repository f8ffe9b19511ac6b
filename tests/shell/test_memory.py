"""What reaches into Streamlit is tried on Streamlit's own classes."""

import asyncio
import gc
import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import numpy as np
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue
from streamlit.runtime.media_file_manager import MediaFileManager
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_session_storage import MemorySessionStorage
from streamlit.runtime.script_data import ScriptData
from streamlit.runtime.websocket_session_manager import WebsocketSessionManager

from views import streamlit_internals


def test_an_expired_session_is_emptied_even_while_streamlit_holds_it(monkeypatch):
    storage = MemorySessionStorage(ttl_seconds=3600)
    manager = WebsocketSessionManager(storage, Mock(), Mock(), None)
    server = Mock(_session_mgr=manager)
    monkeypatch.setattr(streamlit_internals, "runtime", Mock(get_instance=lambda: server))

    async def come_and_go():
        name = manager.connect_session(Mock(), ScriptData(__file__), {})
        session = manager.get_session_info(name).session
        session.session_state["table"] = np.zeros(3)
        manager.disconnect_session(name)
        return session

    with ThreadPoolExecutor(1) as thread:  # the browser tests keep a loop running on this one
        session = thread.submit(asyncio.run, come_and_go()).result()
    table = weakref.ref(session.session_state["table"])
    assert not streamlit_internals.close_expired_sessions()
    assert table() is not None

    expire = storage._cache.expire
    monkeypatch.setattr(storage._cache, "expire", lambda: expire(time.monotonic() + 3601))
    assert streamlit_internals.close_expired_sessions()
    gc.collect()
    assert table() is None


def test_a_download_outlasts_runs_until_it_is_dropped_as_old(monkeypatch):
    storage, queue = MemoryMediaFileStorage("/media"), ForwardMsgQueue()
    files = MediaFileManager(storage)
    server = Mock(media_file_mgr=files)
    monkeypatch.setattr(streamlit_internals, "runtime", Mock(get_instance=lambda: server))
    drop_old_files = streamlit_internals.protect_downloads()

    address = files.execute_deferred(files.add_deferred(lambda: b"rows", "text/csv", "1.2"))
    answer = ForwardMsg(backend_operation_response={"deferred_file": {"url": address}})
    queue.enqueue(answer)
    for _ in range(3):  # a run begins and ends
        queue.clear(retain_lifecycle_msgs=True)
        files.remove_orphaned_files()
    assert queue.flush() == [answer]

    drop_old_files()
    assert storage.get_file(address.removeprefix("/media/")).content == b"rows"
    drop_old_files()
    assert not storage._files_by_id
