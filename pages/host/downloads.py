"""A download waits for its browser, however busy the hall is.

Streamlit deletes a download at the second tidying after it was made, and it tidies after every run of every
learner. In a hall the file would be gone before the browser could ask for it.
"""

from streamlit.runtime.media_file_manager import MediaFileManager


def hold_downloads(media: MediaFileManager) -> None:
    """After a run, forget only the buttons that have gone. Files are left to `drop_old_downloads`."""

    def forget_old_buttons() -> None:
        with media._lock:
            media._remove_orphaned_deferred_callables()

    media.remove_orphaned_files = forget_old_buttons  # type: ignore[method-assign]


def drop_old_downloads(media: MediaFileManager) -> None:
    """Delete the downloads that were already there at the call before this one."""
    MediaFileManager.remove_orphaned_files(media)
