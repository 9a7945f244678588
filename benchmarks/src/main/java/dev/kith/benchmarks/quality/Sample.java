package dev.kith.benchmarks.quality;

import java.util.Set;

/** A node's vector and its true labels. */
record Sample(double[] vector, Set<Integer> labels) {}
