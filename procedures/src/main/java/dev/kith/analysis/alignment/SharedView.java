package dev.kith.analysis.alignment;

import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Input;
import dev.kith.model.Model;
import java.util.BitSet;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One of two graphs, as an embedding method must see it for the vectors of both to be comparable: with the given model,
 * and without the labels that the other graph lacks, such as the one that tells the two apart.
 */
record SharedView(Input own, Input other, Model model) implements Input {
    @Override
    public NodeLabels labels() {
        SortedMap<String, BitSet> shared = new TreeMap<>(own.labels().nodesByLabel());
        shared.keySet().retainAll(other.labels().nodesByLabel().keySet());
        return new NodeLabels(shared);
    }

    @Override
    public Graph graph() {
        return own.graph();
    }

    @Override
    public Features features() {
        return own.features();
    }

    @Override
    public Relationships relationships() {
        return own.relationships();
    }

    @Override
    public Categories categories(String property) {
        return own.categories(property);
    }

    @Override
    public boolean hasTimes() {
        return own.hasTimes();
    }
}
