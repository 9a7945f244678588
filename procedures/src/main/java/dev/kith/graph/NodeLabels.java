package dev.kith.graph;

import java.util.BitSet;
import java.util.SortedMap;

/** For each label in use in a graph, the nodes that carry it. */
public record NodeLabels(SortedMap<String, BitSet> nodesByLabel) {}
