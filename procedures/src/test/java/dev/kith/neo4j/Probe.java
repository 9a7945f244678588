package dev.kith.neo4j;

import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Size;
import dev.kith.neo4j.call.ProcedureContext;
import dev.kith.neo4j.config.Request;
import dev.kith.neo4j.pipeline.AssignmentTask;
import dev.kith.neo4j.pipeline.Pipeline;
import dev.kith.neo4j.pipeline.Scope;
import dev.kith.neo4j.pipeline.Summary;
import dev.kith.registry.Family;
import dev.kith.runtime.Job;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/** A job whose one method keeps its input, so that tests see what any method would get from the pipeline. */
public class Probe extends ProcedureContext {
    private static final Set<String> CALLS = new HashSet<>();
    private static Seen last;

    /**
     * @param ids the property {@code id} of each node, in the projection's order
     * @param calls the methods called on the caller's transaction
     */
    record Seen(
            List<Object> ids,
            Graph graph,
            Features features,
            NodeLabels labels,
            Relationships relationships,
            Set<String> calls) {
        /** Each arc as "source>target", with ":weight" in a weighted graph. */
        List<String> arcs() {
            List<String> arcs = new ArrayList<>();
            for (int node = 0; node < graph.nodeCount(); node++) {
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    arcs.add(ids.get(node) + ">" + ids.get(graph.targets()[arc])
                            + (graph.isWeighted()
                                    ? ":" + (float) graph.weightUnit().toWeight(graph.weight(arc))
                                    : ""));
                }
            }
            return arcs;
        }
    }

    public record Row(Node node) {}

    /** {@code arguments} is Cypher, as it would stand in the brackets of any job. */
    static Seen look(String arguments, Object... parameters) {
        return look(() -> Database.column("CALL test.probe(" + arguments + ") YIELD node RETURN node.id", parameters));
    }

    /** For a query that calls the probe and gives the ids of its nodes. */
    static Seen look(Supplier<List<Object>> query) {
        CALLS.clear();
        List<Object> ids = query.get();
        return new Seen(ids, last.graph, last.features, last.labels, last.relationships, Set.copyOf(CALLS));
    }

    @Procedure("test.probe")
    public Stream<Row> probe(
            @Name("graph") Object graph, @Name(value = "config", defaultValue = "{}") Map<String, Object> config) {
        transaction = recording(transaction);
        return Pipeline.stream(this, new Keeping(), graph, config, (node, _, _, _) -> new Row(node));
    }

    private static Transaction recording(Transaction real) {
        return (Transaction) Proxy.newProxyInstance(
                Probe.class.getClassLoader(), new Class<?>[] {Transaction.class}, (proxy, method, arguments) -> {
                    CALLS.add(method.getName());
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException thrown) {
                        throw thrown.getCause();
                    }
                });
    }

    private static final class Keeping extends AssignmentTask<Summary> implements Method<Assignment> {
        @Override
        public Family<Method<Assignment>> family() {
            return new Family<>("probe", List.of(this));
        }

        @Override
        public Declaration declaration() {
            return Declaration.of("probe", Kind.ROLE, "none").taking(CommonKeys.FEATURE_PROPERTIES);
        }

        @Override
        public Assignment run(Input input, Config config, Job job) {
            last = new Seen(
                    List.of(), input.graph(), input.features(), input.labels(), input.relationships(), Set.of());
            return new Assignment(1, new int[input.graph().nodeCount()], null, Map.of());
        }

        @Override
        public long bytes(Size size, Config config) {
            return 4 * size.nodes();
        }

        @Override
        public long describingBytes(Size size) {
            return 0;
        }

        @Override
        public void describeGroups(
                Request<?> request, Assignment result, Groups ofTargets, Scope scope, Summary summary) {}
    }
}
