package dev.kith.neo4j.projection;

import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Size;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.value.Column;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The first argument of a job: a projection map, a named graph or a GDS graph. Nothing large is read until it is asked for. */
public interface Source {

    /** One that keeps results, for mutate. */
    interface Mutable extends Source {
        void requireFree(String property, boolean overwrite);

        void add(List<Column> columns, boolean overwrite);
    }

    Call call();

    Selection selection();

    Size leastSize();

    Size greatestSize();

    /** The peak of reading a graph of this size; 0 if it is in memory already. */
    long loadingBytes(Size size);

    /** What the call then holds for it. */
    long residentBytes(Size size);

    Nodes nodes();

    Graph graph();

    default NodeLabels labels() {
        return Projector.readLabels(nodes());
    }

    default boolean hasTimes() {
        return selection().config().isGiven(Keys.TIME_PROPERTY);
    }

    /** The graph's relationships one by one, parallel ones apart. */
    default Relationships relationships() {
        return new Projector(selection(), call()).readRelationships(nodes(), graph());
    }

    /** Nothing unless it is a Cypher projection. */
    default Optional<ProjectedRows> rows() {
        return Optional.empty();
    }

    /** Refuses a graph that cannot lead back to stored relationships, for which {@code need} gives a reason. */
    default void requireRelationshipIds(String need) {}

    /** The names under which there is a {@link #column}. */
    Set<String> properties();

    /** A property that the graph holds itself, ahead of the store. */
    Optional<Column> column(String property);

    /** Whether there is such a {@link #column}, found without reading it. */
    default boolean holds(String property) {
        return properties().contains(property);
    }

    /** Some node's value of a property, found without reading the graph. */
    Optional<Object> sample(String property);
}
