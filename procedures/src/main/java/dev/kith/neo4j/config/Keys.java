package dev.kith.neo4j.config;

import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.neo4j.value.Moment;
import java.util.List;
import java.util.Optional;
import org.neo4j.graphdb.Node;

/** The keys that belong to calls rather than to methods. */
public final class Keys {
    public enum Orientation {
        UNDIRECTED,
        NATURAL,
        REVERSE
    }

    public enum Commit {
        AUTO,
        CALLER,
        BATCHES
    }

    public enum Explain {
        AUTO,
        FULL,
        BRIEF
    }

    static final String ALL = "*";

    public static final Parameter<Integer> CONCURRENCY = Parameter.integer("concurrency", 1, 4096)
            .describedAs("The most threads to use; by default all that Kith may. Results do not depend on it.");

    static final Parameter<List<String>> NODE_LABELS = Parameter.text("nodeLabels")
            .list()
            .withDefault(List.of(ALL))
            .describedAs("Nodes with any of these labels; '*' is all.");
    static final Parameter<List<String>> RELATIONSHIP_TYPES = Parameter.text("relationshipTypes")
            .list()
            .withDefault(List.of(ALL))
            .describedAs("Relationships of these types between those nodes; '*' is all.");
    public static final Parameter<Orientation> ORIENTATION = Parameter.choice("orientation", Orientation.class)
            .withDefault(Orientation.UNDIRECTED)
            .describedAs("Whether relationships keep, drop or reverse their direction.");
    public static final Parameter<String> WEIGHT_PROPERTY = Parameter.text("relationshipWeightProperty")
            .describedAs(
                    "A finite number, not negative. Parallel relationships add up, and weight 0 is no relationship.");
    public static final Parameter<Double> DEFAULT_WEIGHT = Parameter.number("defaultWeight", 0, 1e300)
            .describedAs("The weight of a relationship that lacks the property, which is otherwise an error.");
    public static final Parameter<String> TIME_PROPERTY =
            Parameter.text("relationshipTimeProperty").describedAs("A number, date or datetime on each relationship.");
    public static final Parameter<Moment> FROM =
            Parameter.of("from", Moment.ACCEPTS, Moment::of).describedAs("Only relationships at this time or later.");
    public static final Parameter<Moment> UNTIL =
            Parameter.of("until", Moment.ACCEPTS, Moment::of).describedAs("Only relationships before this time.");
    public static final Parameter<List<String>> NODE_PROPERTIES = Parameter.text("nodeProperties")
            .list()
            .withDefault(List.of())
            .describedAs(
                    "Properties for a named graph to keep. Others are read from the store when a call needs them.");
    public static final Parameter<String> NODE_KEY_PROPERTY = Parameter.text("nodeKeyProperty")
            .describedAs("A unique key that orders the nodes, so that results do not depend on store ids.");

    public static final Parameter<String> GDS_GRAPH = Parameter.text("gdsGraph")
            .describedAs("With GDS installed, reads your GDS graph of this name instead of the database.");

    public static final List<Parameter<?>> PROJECTION = List.of(
            NODE_LABELS,
            RELATIONSHIP_TYPES,
            ORIENTATION,
            WEIGHT_PROPERTY,
            DEFAULT_WEIGHT,
            TIME_PROPERTY,
            FROM,
            UNTIL,
            NODE_PROPERTIES,
            NODE_KEY_PROPERTY,
            GDS_GRAPH,
            CONCURRENCY);

    public static final Parameter<String> METHOD = Parameter.text("method").describedAs("One of kith.methods().");
    public static final Parameter<Kind> KIND = Kind.parameter().describedAs("Picks the default method of that kind.");
    public static final Parameter<Long> RANDOM_SEED = Parameter.longInteger("randomSeed")
            .withDefault(42L)
            .describedAs("The same graph, configuration and seed give the same result.");
    public static final Parameter<List<String>> TARGET_LABELS = Parameter.text("targetLabels")
            .list()
            .describedAs("Only nodes with one of these labels get output; the whole graph is the context.");
    public static final Parameter<List<Object>> TARGET_NODES = Parameter.<Object>of(
                    "targetNodes",
                    "a node, its element id or its numeric id",
                    value -> value instanceof Node || value instanceof String
                            ? Optional.of(value)
                            : Parameter.whole(value).map(Object.class::cast))
            .list()
            .describedAs("Only these nodes get output. With targetLabels, nodes of either get it.");

    public static final Parameter<String> MODEL = Parameter.<String>of(
                    "model",
                    "the text that train yields",
                    value -> value instanceof String text ? Optional.of(text) : Optional.empty())
            .describedAs("Applies what a method has learned on another graph.");

    public static final List<Parameter<?>> EVERY_JOB =
            List.of(METHOD, KIND, CONCURRENCY, RANDOM_SEED, TARGET_LABELS, TARGET_NODES, MODEL);

    static final Parameter<String> MUTATE_PROPERTY =
            Parameter.text("mutateProperty").describedAs("The name of the result in the named graph.");
    public static final Parameter<String> WRITE_PROPERTY =
            Parameter.text("writeProperty").describedAs("The property that gets the result.");
    static final Parameter<String> MEMBERSHIP_PROPERTY = Parameter.text("membershipProperty")
            .describedAs("Also keeps each one's share of every group, from a soft method.");
    public static final Parameter<Boolean> OVERWRITE = Parameter.flag("overwrite")
            .describedAs(
                    "Allows a write to change or remove existing values, and mutate to replace a property of the graph.");
    public static final Parameter<Boolean> ONLY_MISSING = Parameter.flag("onlyMissing")
            .describedAs(
                    "In kith.embed, gives vectors only to the nodes that lack writeProperty, in the space of those that have it.");
    public static final Parameter<Commit> COMMIT = Parameter.choice("commit", Commit.class)
            .withDefault(Commit.AUTO)
            .describedAs("In the caller's transaction, all or nothing, or in parallel batches.");

    public static final Parameter<Explain> EXPLAIN = Parameter.choice("explain", Explain.class)
            .withDefault(Explain.AUTO)
            .describedAs(
                    "For kith.roles: a brief explanation uses only local measures, of sampled nodes. 'auto' is brief for an equivalence on over a million relationships.");

    private Keys() {}

    public static boolean selectsAll(List<String> names) {
        return names.contains(ALL);
    }
}
