"""ClusterCMRW on sparse vectors: the clusters and the walk, for topics and for patterns."""
