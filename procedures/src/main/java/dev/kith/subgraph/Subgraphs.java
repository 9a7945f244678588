package dev.kith.subgraph;

import dev.kith.embed.factorization.Components;
import dev.kith.graph.Categories;
import dev.kith.graph.Features;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.graph.NodeLabels;
import dev.kith.graph.Relationships;
import dev.kith.graph.Restriction;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.model.Model;
import dev.kith.runtime.Job;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The subgraphs that some groups of nodes induce, side by side as one input. Relationships between groups and nodes in
 * no group are gone, and each subgraph's nodes are numbered consecutively. There may be no relationship left.
 *
 * @param names for each subgraph, the value that its nodes share or the number of its component
 * @param groups node {@code i} of this input is node {@code groups.members()[i]} of {@code whole}
 */
public record Subgraphs(List<Object> names, Groups groups, Graph graph, Features features, Input whole)
        implements Input {
    public static final Parameter<String> PROPERTY = Parameter.text("subgraphProperty")
            .describedAs("Nodes with the same value of this property, of any type, form a subgraph, and nodes without"
                    + " it are left out. By default, each connected component is a subgraph.");

    public static Subgraphs of(Input whole, Config config, Job job) {
        Categories chosen =
                config.find(PROPERTY).map(whole::categories).orElseGet(() -> components(whole.graph(), job));
        job.phase("separating subgraphs");
        Groups groups = chosen.members();
        Features features = whole.features().selectNodes(groups.members(), job);
        int[] groupOf = chosen.groups();
        int[] targets = whole.graph().targets();
        Graph graph = Restriction.of(
                whole.graph(), groups.members(), (source, arc) -> groupOf[targets[arc]] == groupOf[source], job);
        return new Subgraphs(chosen.values(), groups, graph, features, whole);
    }

    /** The peak of {@link #of}, without what reading a property takes. */
    public static long bytes(Size size) {
        long components = size.undirectedCopyBytes() + Components.bytes(size.nodes());
        long building = Restriction.bytes(size.nodes(), size.arcs(), size.weighted());
        return 48 * size.nodes() + Math.max(components, building);
    }

    public int count() {
        return groups.count();
    }

    /** The first node of a subgraph. */
    int from(int subgraph) {
        return groups.offsets()[subgraph];
    }

    /** The node after its last. */
    int to(int subgraph) {
        return groups.offsets()[subgraph + 1];
    }

    public int size(int subgraph) {
        return groups.size(subgraph);
    }

    /** As {@link Graph#edgeCount} counts them. */
    public long edgeCount(int subgraph) {
        int arcs = graph.offsets()[to(subgraph)] - graph.offsets()[from(subgraph)];
        long loops = IntStream.range(from(subgraph), to(subgraph))
                .filter(node -> graph.loopWeight(node) > 0)
                .count();
        return graph.isDirected() ? arcs : (arcs + loops) / 2;
    }

    /** Without direction, weights and self-loops. */
    Subgraphs simple(Job job) {
        return new Subgraphs(names, groups, graph.simple(job), features, whole);
    }

    /** Adds what a node contributes to its subgraph's vector. */
    interface Contribution {
        void add(int node, double[] sum);
    }

    /** A sum for each subgraph. It is made in double precision, so that the order of the nodes does not show in it. */
    float[][] sums(int width, Contribution contribution, Job job) {
        job.phase("pooling nodes");
        float[][] rows = new float[count()][];
        job.forEach(count(), width + 64L * graph.nodeCount() / count(), (worker, first, last) -> {
            double[] sum = new double[width];
            for (int subgraph = first; subgraph < last; subgraph++) {
                for (int node = from(subgraph); node < to(subgraph); node++) {
                    job.checkEvery(node);
                    contribution.add(node, sum);
                }
                rows[subgraph] = new float[width];
                for (int k = 0; k < width; k++) {
                    rows[subgraph][k] = (float) sum[k];
                }
                Arrays.fill(sum, 0);
            }
        });
        return rows;
    }

    /** As {@link #sums}, divided by each subgraph's size. */
    float[][] means(int width, Contribution contribution, Job job) {
        float[][] rows = sums(width, contribution, job);
        job.forEach(count(), width, (worker, first, last) -> {
            for (int subgraph = first; subgraph < last; subgraph++) {
                for (int k = 0; k < width; k++) {
                    rows[subgraph][k] /= (float) size(subgraph);
                }
            }
        });
        return rows;
    }

    @Override
    public NodeLabels labels() {
        SortedMap<String, BitSet> labels = new TreeMap<>();
        int[] members = groups.members();
        whole.labels().nodesByLabel().forEach((label, holders) -> {
            BitSet kept = new BitSet(members.length);
            IntStream.range(0, members.length)
                    .filter(node -> holders.get(members[node]))
                    .forEach(kept::set);
            labels.put(label, kept);
        });
        return new NodeLabels(labels);
    }

    @Override
    public Categories categories(String property) {
        Categories all = whole.categories(property);
        return new Categories(
                Arrays.stream(groups.members()).map(node -> all.groups()[node]).toArray(), all.values());
    }

    @Override
    public Relationships relationships() {
        throw new UnsupportedOperationException("Subgraphs keep no single relationships.");
    }

    @Override
    public boolean hasTimes() {
        return false;
    }

    @Override
    public Model model() {
        return Model.blank();
    }

    /** Numbered from the largest down. An isolated node is a component too. */
    private static Categories components(Graph graph, Job job) {
        job.phase("finding components");
        Components linked = Components.find(graph.undirected(job), job);
        int[] componentOf = linked.of();
        int count = linked.groups().count();
        for (int node = 0; node < componentOf.length; node++) {
            if (componentOf[node] < 0) {
                componentOf[node] = count++;
            }
        }
        return new Categories(
                Assignment.largestFirst(componentOf, count, Map.of()).groups(),
                LongStream.range(0, count).<Object>mapToObj(Long::valueOf).toList());
    }
}
