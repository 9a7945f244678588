package dev.kith.method;

import dev.kith.graph.Graph;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * All that Kith knows of a method without running it. Validation, help and the shared tests derive from it.
 *
 * @param mechanism how it works, in a word or two
 * @param cost its time, in n nodes, m relationships and dimension d
 */
public record Declaration(
        String name,
        Kind kind,
        String mechanism,
        String description,
        String citation,
        String cost,
        Set<Trait> traits,
        List<Parameter<?>> parameters) {

    public static Declaration of(String name, Kind kind, String mechanism) {
        return new Declaration(name, kind, mechanism, "", "", "", Set.of(), List.of());
    }

    public Declaration describedAs(String text) {
        return new Declaration(name, kind, mechanism, text, citation, cost, traits, parameters);
    }

    public Declaration citing(String paper) {
        return new Declaration(name, kind, mechanism, description, paper, cost, traits, parameters);
    }

    public Declaration costing(String time) {
        return new Declaration(name, kind, mechanism, description, citation, time, traits, parameters);
    }

    public Declaration with(Trait... promised) {
        return new Declaration(name, kind, mechanism, description, citation, cost, Set.of(promised), parameters);
    }

    public Declaration taking(Parameter<?>... more) {
        return taking(List.of(more));
    }

    public Declaration taking(List<Parameter<?>> more) {
        List<Parameter<?>> all = new ArrayList<>(parameters);
        all.addAll(more);
        return new Declaration(name, kind, mechanism, description, citation, cost, traits, List.copyOf(all));
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean takes(Parameter<?> parameter) {
        return parameters.stream().anyMatch(own -> own.name().equals(parameter.name()));
    }

    /** Warns of weights and directions that the method does not use. */
    public void warnOfIgnored(Graph graph, Job job) {
        if (has(Trait.DELEGATES) || has(Trait.READS_NO_RELATIONSHIPS)) {
            return;
        }
        if (graph.isWeighted() && !has(Trait.WEIGHTS)) {
            job.warn(name + " ignores relationship weights.");
        }
        if (graph.isDirected() && !has(Trait.DIRECTION)) {
            job.warn(name + " treats the graph as undirected.");
        }
    }
}
