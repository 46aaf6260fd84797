//! The bytes of the input, with blocking reads that can be cancelled.

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use crate::signals::check_cancelled;

/// The longest that a blocked read waits before it checks the cancel flag.
const CANCEL_POLL_INTERVAL: Duration = Duration::from_millis(100);

/// An unbuffered file, pipe or terminal. Reads fail once the cancel flag is set.
pub(crate) struct Source {
    file: File,
    is_regular_file: bool,
}

impl Source {
    pub(super) fn new(file: File) -> Self {
        Self { is_regular_file: file.metadata().is_ok_and(|metadata| metadata.is_file()), file }
    }

    /// Duplicates standard input, because `poll` cannot see the bytes that [`io::Stdin`] buffers.
    pub(super) fn from_stdin() -> io::Result<Self> {
        let stdin = io::stdin();
        let handle = cfg_select! {
            windows => std::os::windows::io::AsHandle::as_handle(&stdin),
            _ => std::os::fd::AsFd::as_fd(&stdin),
        };
        Ok(Self::new(handle.try_clone_to_owned()?.into()))
    }

    /// Waits up to `timeout` for data or the end of the file. `None` if polling is unsupported.
    #[cfg(unix)]
    fn poll_readable(&self, timeout: Duration) -> Option<bool> {
        use rustix::event::{PollFd, PollFlags, poll};

        match poll(&mut [PollFd::new(&self.file, PollFlags::IN)], timeout.try_into().ok().as_ref())
        {
            Ok(ready_count) => Some(ready_count > 0),
            Err(rustix::io::Errno::INTR) => Some(false),
            Err(_) => None,
        }
    }

    #[cfg(not(unix))]
    fn poll_readable(&self, _timeout: Duration) -> Option<bool> {
        None
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while !self.is_regular_file && self.poll_readable(CANCEL_POLL_INTERVAL) == Some(false) {
            check_cancelled().map_err(io::Error::other)?;
        }
        let byte_count = self.file.read(buffer)?;
        // Ctrl-C also terminates the writer of a pipe, so this end of file may truncate a case.
        check_cancelled().map_err(io::Error::other)?;
        Ok(byte_count)
    }
}
