package dev.kith.neo4j;

import dev.kith.neo4j.catalog.Catalog;
import dev.kith.neo4j.compat.DatabaseExtension;
import dev.kith.neo4j.compat.HostedDatabase;

/** Ties named graphs to the life of their database. */
public final class KithExtension extends DatabaseExtension {
    public KithExtension() {
        super("kith");
    }

    @Override
    protected void databaseStarted(HostedDatabase database) {
        Catalog.start(database);
    }

    @Override
    protected void databaseStopped(HostedDatabase database) {
        Catalog.stop(database);
    }
}
