package dev.kith.neo4j.value;

import dev.kith.method.Words;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.stream.Streams;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** The names of labels, relationship types and properties that a database knows. */
public final class Tokens {
    private Tokens() {}

    public static void requireLabels(List<String> names, Transaction transaction) {
        require(names, labels(transaction), "label", "labels");
    }

    public static void requireTypes(List<String> names, Transaction transaction) {
        Set<String> known = known(transaction.getAllRelationshipTypes(), RelationshipType::name);
        require(names, known, "relationship type", "types");
    }

    public static void requireProperties(List<String> names, Transaction transaction) {
        if (!names.isEmpty()) {
            require(names, properties(transaction), "property", "properties");
        }
    }

    public static Set<String> labels(Transaction transaction) {
        return known(transaction.getAllLabels(), Label::name);
    }

    public static Set<String> properties(Transaction transaction) {
        return known(transaction.getAllPropertyKeys(), Function.identity());
    }

    /** A name as it can stand in a query. Cypher reads Unicode escapes even within backticks, so those are escaped. */
    public static String quote(String name) {
        return "`" + name.replace("\\", "\\u005C").replace("`", "``") + "`";
    }

    private static <T> Set<String> known(Iterable<T> tokens, Function<T, String> name) {
        return Streams.of(tokens).map(name).collect(Collectors.toSet());
    }

    public static void require(List<String> names, Set<String> known, String singular, String plural) {
        for (String name : names) {
            if (!known.contains(name)) {
                throw new KithException(
                        "The database has no %s %s. %s",
                        singular, Words.show(name), Words.suggest(name, known, plural));
            }
        }
    }
}
