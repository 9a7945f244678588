package dev.kith.neo4j.catalog;

import dev.kith.graph.Graph;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Size;
import dev.kith.neo4j.call.Call;
import dev.kith.neo4j.compat.Entities;
import dev.kith.neo4j.config.Selection;
import dev.kith.neo4j.projection.Nodes;
import dev.kith.neo4j.projection.ProjectedRows;
import dev.kith.neo4j.projection.Source;
import dev.kith.neo4j.value.Column;
import dev.kith.runtime.KithException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A named graph as one call sees it.
 *
 * @param columns its properties when the call began, which other calls can neither change nor free
 */
public record NamedSource(NamedGraph named, Map<String, Column> columns, Nodes nodes) implements Source.Mutable {
    @Override
    public Call call() {
        return nodes.call();
    }

    @Override
    public Selection selection() {
        return named.selection;
    }

    @Override
    public Size leastSize() {
        return Size.of(named.graph, nodes.call().job.threads());
    }

    @Override
    public Size greatestSize() {
        return leastSize();
    }

    @Override
    public long loadingBytes(Size size) {
        return 0;
    }

    @Override
    public long residentBytes(Size size) {
        return 0;
    }

    @Override
    public Graph graph() {
        return named.graph;
    }

    @Override
    public NodeLabels labels() {
        return named.rows == null ? Source.Mutable.super.labels() : named.rows.labels();
    }

    @Override
    public Relationships relationships() {
        return named.rows == null ? Source.Mutable.super.relationships() : named.rows.relationships(nodes.call());
    }

    @Override
    public Optional<ProjectedRows> rows() {
        return Optional.ofNullable(named.rows);
    }

    @Override
    public void requireRelationshipIds(String need) {
        if (named.rows != null) {
            throw new KithException(
                    "%s, and a Cypher projection does not know which stored relationships its rows came from, if any."
                            + " Use a projection map, or a graph made by CALL kith.graph.project.",
                    need);
        }
    }

    @Override
    public void requireFree(String property, boolean overwrite) {
        named.requireFree(property, overwrite);
    }

    @Override
    public void add(List<Column> added, boolean overwrite) {
        named.add(added, overwrite, call());
    }

    @Override
    public Set<String> properties() {
        return columns.keySet();
    }

    @Override
    public Optional<Column> column(String property) {
        return Optional.ofNullable(columns.get(property));
    }

    @Override
    public Optional<Object> sample(String property) {
        Call call = nodes.call();
        return column(property)
                .map(Column::sample)
                .orElseGet(() -> IntStream.range(0, nodes.count())
                        .peek(node -> call.job.check())
                        .mapToObj(node -> Optional.ofNullable(nodes.find(call.transaction, node))
                                .flatMap(stored -> Entities.property(stored, property)))
                        .flatMap(Optional::stream)
                        .findFirst());
    }
}
