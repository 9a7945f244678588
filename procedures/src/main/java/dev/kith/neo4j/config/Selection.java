package dev.kith.neo4j.config;

import dev.kith.method.Config;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Words;
import dev.kith.neo4j.value.Tokens;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Transaction;

/**
 * A checked projection map.
 *
 * @param labels without repeats; empty for all
 * @param types without repeats; empty for all
 */
public record Selection(Config config, List<String> labels, List<String> types) {
    /** A selection from the store. */
    public static Selection parse(@Nullable Map<?, ?> map, Transaction transaction) {
        Selection selection = of(map);
        Config config = selection.config;
        if (config.isGiven(Keys.GDS_GRAPH)) {
            throw new KithException("A GDS graph needs no second name. Pass {gdsGraph: ...} to a job or a question as"
                    + " its first argument.");
        }
        Tokens.requireLabels(selection.labels, transaction);
        Tokens.requireTypes(selection.types, transaction);
        Tokens.requireProperties(config.get(Keys.NODE_PROPERTIES), transaction);
        for (Parameter<String> key : List.of(Keys.WEIGHT_PROPERTY, Keys.TIME_PROPERTY, Keys.NODE_KEY_PROPERTY)) {
            Tokens.requireProperties(config.find(key).stream().toList(), transaction);
        }
        return selection;
    }

    /** A selection from a GDS graph, whose names need not be the store's. */
    public static Selection ofGdsGraph(Map<?, ?> map) {
        Selection selection = of(map);
        if (selection.config.isGiven(Keys.TIME_PROPERTY)) {
            throw new KithException("relationshipTimeProperty does not apply to a GDS graph, which holds no dates."
                    + " Leave gdsGraph out, so that Kith reads the times from the database.");
        }
        if (selection.config.isGiven(Keys.NODE_PROPERTIES)) {
            throw new KithException("nodeProperties has no effect with gdsGraph: a call finds the properties that it"
                    + " names in the GDS graph, or else in the database. Leave it out.");
        }
        return selection;
    }

    private static Selection of(@Nullable Map<?, ?> map) {
        Config config = ConfigMaps.parse(
                map,
                Keys.PROJECTION,
                "A projection",
                key -> JobKeys.isKey(key)
                        ? Optional.of("It belongs in the configuration, the second argument.")
                        : Optional.empty());
        Selection selection =
                new Selection(config, names(config, Keys.NODE_LABELS), names(config, Keys.RELATIONSHIP_TYPES));
        selection.requireTogether(Keys.DEFAULT_WEIGHT, Keys.WEIGHT_PROPERTY);
        selection.requireTogether(Keys.FROM, Keys.TIME_PROPERTY);
        selection.requireTogether(Keys.UNTIL, Keys.TIME_PROPERTY);
        if (config.isGiven(Keys.FROM)
                && config.isGiven(Keys.UNTIL)
                && !config.get(Keys.FROM).isBefore(config.get(Keys.UNTIL))) {
            throw new KithException(
                    "from (%s) must be before until (%s), which the window excludes.",
                    Words.show(config.get(Keys.FROM).given()),
                    Words.show(config.get(Keys.UNTIL).given()));
        }
        return selection;
    }

    public boolean isDirected() {
        return config.get(Keys.ORIENTATION) != Keys.Orientation.UNDIRECTED;
    }

    public boolean isWeighted() {
        return config.isGiven(Keys.WEIGHT_PROPERTY);
    }

    public boolean hasWindow() {
        return config.isGiven(Keys.FROM) || config.isGiven(Keys.UNTIL);
    }

    public Size size(long nodes, long edges, int threads) {
        return new Size(nodes, edges, isDirected(), isWeighted(), 0, threads);
    }

    /** The likely causes, of those that this selection allows. */
    public String whyNoRelationships() {
        return "Check that relationships of the selected types have both ends among the selected nodes"
                + (hasWindow() ? ", and that from and until cover their times, in the same unit" : "")
                + (isWeighted() ? ", and that their weights are not all 0." : ".");
    }

    /** The names under a key, without repeats; empty for all. */
    public static List<String> names(Config config, Parameter<List<String>> key) {
        List<String> names = config.get(key);
        if (names.isEmpty()) {
            throw new KithException(
                    "%s is an empty list, which selects nothing. Leave it out to select all.", key.name());
        }
        return Keys.selectsAll(names) ? List.of() : names.stream().distinct().toList();
    }

    private void requireTogether(Parameter<?> key, Parameter<?> needed) {
        if (config.isGiven(key) && !config.isGiven(needed)) {
            throw new KithException(
                    "%s has no effect without %s. Add that, or leave it out.", key.name(), needed.name());
        }
    }
}
