//! Generators and recognisers of graph families.
