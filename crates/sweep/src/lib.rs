//! The sweep engine: ordered parallel work with progress, resume and shards.
