//! Reads the bodies of requests, within a bound on the memory that all of them take.

use std::sync::Arc;

use axum::body::{Body, HttpBody};
use futures_util::StreamExt;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::connections::READ_PATIENCE;
use super::{Refusal, ServerProblem};

/// A body of up to this many bytes always finds room. The number of connections bounds their sum.
const SMALL_BYTES: usize = 128 << 10;

/// The larger bodies of one route share room for this many of the largest.
const LARGEST_AT_ONCE: usize = 8;

/// The bodies of one route.
pub struct Uploads {
    most_bytes: usize,
    /// A permit for each free byte.
    room: Arc<Semaphore>,
}

/// A whole body, which keeps its room until it is dropped.
pub struct Upload {
    bytes: Vec<u8>,
    _room: Option<OwnedSemaphorePermit>,
}

impl Uploads {
    pub fn of_at_most(most_bytes: usize) -> Uploads {
        Uploads { most_bytes, room: Arc::new(Semaphore::new(LARGEST_AT_ONCE * most_bytes)) }
    }

    pub async fn read(&self, body: Body) -> Result<Upload, Refusal> {
        let upload = tokio::time::timeout(READ_PATIENCE, self.receive(body)).await;
        Ok(upload.unwrap_or(Err(ServerProblem::BodyTooSlow))?)
    }

    async fn receive(&self, body: Body) -> Result<Upload, ServerProblem> {
        // A body that comes in chunks does not say how long it will be.
        let expected = body.size_hint().exact().unwrap_or(self.most_bytes as u64);
        let mut parts = body.into_data_stream();
        let admitted = self.admit(expected);
        let mut bytes = Vec::new();
        let mut received = 0;
        // A refused body is read too, for a while: most clients look for no reply until they have
        // sent it all, and would see only a broken connection.
        while received <= 2 * self.most_bytes
            && let Some(part) = parts.next().await
        {
            let part = part.map_err(|_| ServerProblem::BodyCutShort)?;
            received += part.len();
            if admitted.is_ok() && received <= self.most_bytes {
                bytes.extend_from_slice(&part);
            }
        }
        if received > self.most_bytes {
            return Err(ServerProblem::BodyTooLarge { most_bytes: self.most_bytes });
        }
        Ok(Upload { bytes, _room: admitted? })
    }

    fn admit(&self, expected_bytes: u64) -> Result<Option<OwnedSemaphorePermit>, ServerProblem> {
        if expected_bytes > self.most_bytes as u64 {
            return Err(ServerProblem::BodyTooLarge { most_bytes: self.most_bytes });
        }
        if expected_bytes <= SMALL_BYTES as u64 {
            return Ok(None);
        }
        let room = self.room.clone().try_acquire_many_owned(expected_bytes as u32);
        room.map(Some).map_err(|_| ServerProblem::Busy)
    }
}

impl AsRef<[u8]> for Upload {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::server::work::tests::block_on;

    #[test]
    fn large_bodies_share_a_bound_that_leaves_small_ones_alone() {
        const LARGE: usize = 2 * SMALL_BYTES;
        let uploads = Uploads::of_at_most(LARGE);
        let receive = |length| block_on(uploads.receive(Body::from(vec![0; length])));
        let mut held: Vec<Upload> = (0..LARGEST_AT_ONCE).map(|_| receive(LARGE).unwrap()).collect();
        assert!(matches!(receive(LARGE), Err(ServerProblem::Busy)));
        assert!(matches!(receive(LARGE + 1), Err(ServerProblem::BodyTooLarge { .. })));
        assert_eq!(receive(SMALL_BYTES).unwrap().as_ref().len(), SMALL_BYTES);
        held.pop();
        assert_eq!(receive(LARGE).unwrap().as_ref().len(), LARGE);
    }
}
