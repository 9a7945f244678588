package dev.kith.method;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.model.Model;
import dev.kith.runtime.KithException;
import java.util.function.Supplier;

/** What a method works on. Call it from the job's own thread, outside any loop. */
public interface Input {
    /** Has at least one relationship, unless the method was given an {@code embeddingProperty}. */
    Graph graph();

    /** The properties that the configuration names (see {@link CommonKeys}); no columns if it names none. */
    Features features();

    /** Read from the store when asked for. */
    NodeLabels labels();

    /** Read from the store when asked for. */
    Relationships relationships();

    /** A node property of any type as groups. Read when asked for, from the named graph if it has it. */
    Categories categories(String property);

    /** Whether {@link #relationships} would have times. */
    boolean hasTimes();

    /** What the method learns or, when applying, has learned. Only a method that transfers uses it. */
    Model model();

    /** The same nodes and features with other edges, whose relationships are not known one by one. */
    default Input on(Graph other) {
        Supplier<Relationships> unknown = () -> {
            throw new KithException("This method reads each relationship, which it cannot do here. Choose another.");
        };
        return new DerivedInput(this, other, features(), unknown, false, Model.blank());
    }

    default Input on(Graph other, Relationships events) {
        return new DerivedInput(this, other, features(), () -> events, events.times() != null, Model.blank());
    }

    default Input with(Features others) {
        return new DerivedInput(this, graph(), others, this::relationships, hasTimes(), Model.blank());
    }
}
