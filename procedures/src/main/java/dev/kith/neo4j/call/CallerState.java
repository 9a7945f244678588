package dev.kith.neo4j.call;

import java.util.Map;
import java.util.UUID;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/**
 * What the public API reveals of the calling transaction.
 *
 * @param number the number in its id, as transaction listeners see it
 * @param holdsLocks true if it has changes of its own, and also after some reads, such as an index look-up
 */
public record CallerState(long number, boolean holdsLocks) {
    /** The query finds itself in the list of transactions by a parameter that no other has. */
    static CallerState of(Transaction transaction) {
        String query = "SHOW TRANSACTIONS YIELD transactionId, parameters, activeLockCount"
                + " WHERE parameters.nonce = $nonce RETURN transactionId, activeLockCount";
        try (Result result =
                transaction.execute(query, Map.of("nonce", UUID.randomUUID().toString()))) {
            Map<String, Object> row = result.next();
            String id = String.valueOf(row.get("transactionId"));
            return new CallerState(
                    Long.parseLong(id.substring(id.lastIndexOf('-') + 1)),
                    !Long.valueOf(0).equals(row.get("activeLockCount")));
        }
    }
}
