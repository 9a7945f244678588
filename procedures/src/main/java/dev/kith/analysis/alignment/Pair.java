package dev.kith.analysis.alignment;

/** A node of the first graph, and its counterpart in the second. */
public record Pair(int source, int target) {}
