package dev.kith.method;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.model.Model;
import java.util.function.Supplier;

/** The nodes of another input with other relationships or features, and a model of its own. */
record DerivedInput(
        Input base, Graph graph, Features features, Supplier<Relationships> events, boolean hasTimes, Model model)
        implements Input {
    @Override
    public NodeLabels labels() {
        return base.labels();
    }

    @Override
    public Relationships relationships() {
        return events.get();
    }

    @Override
    public Categories categories(String property) {
        return base.categories(property);
    }
}
