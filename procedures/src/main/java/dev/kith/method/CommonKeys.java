package dev.kith.method;

import java.util.List;
import java.util.stream.Stream;

/** Parameters that mean the same to every method that takes them. */
public final class CommonKeys {
    /** Up to what a Neo4j vector index takes. */
    public static final Parameter<Integer> DIMENSION = dimension(4096);

    /** Read into {@link Input#features}; absent on nodes of a label set that lacks one altogether. */
    public static final Parameter<List<String>> FEATURE_PROPERTIES = Parameter.text("featureProperties")
            .list()
            .withDefault(List.of())
            .describedAs(
                    "Node properties to use: numbers, booleans or lists of them. One that no node with the same labels has is absent there: averages skip it, and a method that needs a value uses the mean or the median. Dates are rescaled to run from 0 to 1; numbers are never read as times.");

    /** Read into {@link Input#features}; a node that lacks it has a null row. */
    public static final Parameter<String> EMBEDDING_PROPERTY = Parameter.text("embeddingProperty")
            .describedAs("The node property that holds the vectors. Nodes without it are skipped.");

    /** Read with {@link Input#categories}. */
    public static final Parameter<String> LABEL_PROPERTY = Parameter.text("labelProperty")
            .describedAs("The node property that holds the known classes, of any type. Nodes may lack it.");

    private CommonKeys() {}

    /** The dimension of a method that cannot go beyond {@code max}. */
    public static Parameter<Integer> dimension(int max) {
        return Parameter.integer("embeddingDimension", 1, max)
                .withDefault(128)
                .describedAs("The length of each vector.");
    }

    /** The node properties that a configuration reads, those of its recipes included, without repeats. */
    public static List<String> propertiesRead(Config config) {
        Stream<String> nested = config.recipes().stream().flatMap(recipe -> propertiesRead(recipe.config()).stream());
        return config.find(EMBEDDING_PROPERTY)
                .map(List::of)
                .orElseGet(() -> Stream.concat(config.get(FEATURE_PROPERTIES).stream(), nested)
                        .distinct()
                        .toList());
    }
}
