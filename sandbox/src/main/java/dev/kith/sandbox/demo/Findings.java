package dev.kith.sandbox.demo;

/** What a demo found, and has written to the nodes of its example. */
public record Findings(Example example, Grouping roles, Grouping communities) {}
