package dev.kith.analysis.evaluation;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Input;
import dev.kith.model.Model;
import java.util.Arrays;

/** An input in which some nodes have no classes. That goes for any property, since one may be a copy of another. */
record BlindInput(Input base, int[] hidden) implements Input {
    @Override
    public Categories categories(String property) {
        Categories all = base.categories(property);
        int[] groups = all.groups().clone();
        Arrays.stream(hidden).forEach(node -> groups[node] = -1);
        return new Categories(groups, all.values());
    }

    @Override
    public Graph graph() {
        return base.graph();
    }

    @Override
    public Features features() {
        return base.features();
    }

    @Override
    public NodeLabels labels() {
        return base.labels();
    }

    @Override
    public Relationships relationships() {
        return base.relationships();
    }

    @Override
    public boolean hasTimes() {
        return base.hasTimes();
    }

    @Override
    public Model model() {
        return base.model();
    }
}
