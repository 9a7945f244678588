package dev.kith.neo4j.catalog;

import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.compat.HostedDatabase;
import java.util.Map;
import java.util.Optional;

/**
 * Whose named graphs a call sees.
 *
 * @param identity the user's id if {@code isNative}, so that a graph never passes to the next holder of a name; else
 *     the name that an external identity provider gives, which is empty if authentication is off
 */
record GraphOwner(String database, String identity, boolean isNative) {
    static GraphOwner of(HostedDatabase database, ProcedureContext context) {
        String username = context.getUsername();
        Optional<String> userId = context.findAuthenticatedUserId().or(() -> database.findUserId(username));
        return new GraphOwner(database.getName(), userId.orElse(username), userId.isPresent());
    }

    /** Empty if the user has been dropped. */
    Optional<String> findUsername(Map<String, String> usernamesById) {
        return Optional.ofNullable(isNative ? usernamesById.get(identity) : identity);
    }
}
