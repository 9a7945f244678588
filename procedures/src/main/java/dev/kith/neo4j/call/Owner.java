package dev.kith.neo4j.call;

/** The database and the user name of a call. */
public record Owner(String database, String user) {}
