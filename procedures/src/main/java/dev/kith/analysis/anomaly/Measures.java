package dev.kith.analysis.anomaly;

import dev.kith.community.Leiden;
import dev.kith.embed.structural.Feature;
import dev.kith.graph.Graph;
import dev.kith.linalg.Vectors;
import dev.kith.method.Assignment;
import dev.kith.method.Config;
import dev.kith.method.Input;
import dev.kith.method.Words;
import dev.kith.runtime.Job;
import dev.kith.runtime.PerWorker;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;

/** Measures each {@link Aspect} that applies to a graph. */
final class Measures {
    private final Input input;
    private final Graph simple;
    private final int[] degrees;
    private final ShortWalks walks;
    private final Job job;

    Measures(Input input, Graph simple, int[] degrees, Job job) {
        this.input = input;
        this.simple = simple;
        this.degrees = degrees;
        this.job = job;
        job.phase("following short walks");
        walks = ShortWalks.of(simple, job);
    }

    Scores ofStructure() {
        job.phase("comparing structure");
        Peers linked = new Peers(degrees, 1, job);
        Peers withPairs = new Peers(degrees, 2, job);
        IntToDoubleFunction perPair = node -> 2.0 / Math.max(1, degrees[node] * (degrees[node] - 1L));
        float[] clustering = values(node -> walks.triangles()[node] * perPair.applyAsDouble(node));
        Feature logDegree = Feature.of("logDegree", simple, job, node -> Math.log(Math.max(1, degrees[node])));
        float[] meanLogs = logDegree.overNeighbours(simple, job).get(1).values();
        List<Evidence> evidence = new ArrayList<>(List.of(
                new DegreeTail(degrees),
                new Comparison(Aspect.SPARSITY, withPairs, clustering, new Scale.Ratio(perPair), job),
                new Comparison(Aspect.DENSITY, withPairs, clustering, new Scale.Ratio(perPair), job),
                new Comparison(
                        Aspect.CLOSURE,
                        withPairs,
                        perWalk(walks.afterOne(), withPairs),
                        new Scale.Odds(resolution(walks.afterOne(), withPairs), perLink(withPairs)),
                        job),
                new Comparison(
                        Aspect.NEIGHBOUR_DEGREE, linked, values(node -> Math.exp(meanLogs[node])), Scale.EXACT, job)));
        if (input.graph().isDirected()) {
            evidence.addAll(ofDirections(linked));
        }
        if (input.graph().isWeighted()) {
            evidence.addAll(ofWeights(linked, withPairs));
        }
        return new Scores(evidence, degrees, node -> peersOf(degrees[node]), job);
    }

    /** Leaves are left out: they fit wherever their one neighbour is. */
    Scores ofFit() {
        Assignment communities = new Leiden().run(input, Config.DEFAULTS, job);
        job.phase("comparing neighbourhoods");
        int[] inner = new int[degrees.length];
        float[] largestShare = new float[degrees.length];
        PerWorker<int[]> tallies = new PerWorker<>(job, () -> new int[communities.count()]);
        int[] offsets = simple.offsets();
        int[] targets = simple.targets();
        simple.forEachNode(job, 8, (worker, from, to) -> {
            int[] tally = tallies.get(worker);
            for (int node = from; node < to; node++) {
                int largest = 0;
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    if (degrees[targets[arc]] > 1) {
                        inner[node]++;
                        largest = Math.max(largest, ++tally[communities.groups()[targets[arc]]]);
                    }
                }
                for (int arc = offsets[node]; arc < offsets[node + 1]; arc++) {
                    tally[communities.groups()[targets[arc]]] = 0;
                }
                largestShare[node] = (float) largest / Math.max(1, inner[node]);
            }
        });
        Peers peers = new Peers(inner, 2, job);
        float[] arriving = values(node -> (walks.afterOne()[node] + walks.afterTwo()[node]) / 2);
        return new Scores(
                List.of(
                        new Comparison(
                                Aspect.NEARNESS,
                                peers,
                                perWalk(arriving, peers),
                                new Scale.Ratio(resolution(arriving, peers)),
                                job),
                        new Comparison(Aspect.TOGETHERNESS, peers, largestShare, new Scale.Ratio(perLink(peers)), job)),
                degrees,
                node -> peersOf(inner[node]) + (inner[node] < degrees[node] ? " besides leaves" : ""),
                job);
    }

    private static String peersOf(int neighbours) {
        return "a node with " + Words.count(neighbours, "neighbour");
    }

    private float[] perWalk(float[] arriving, Peers peers) {
        return values(node -> arriving[node] / Math.max(1, peers.degree(node)));
    }

    /** What one more link adds to the walks that arrive depends on the graph's degrees, so it comes from their median. */
    private static IntToDoubleFunction resolution(float[] arriving, Peers peers) {
        double step = Vectors.isZero(arriving) ? 1 : Quantiles.of(arriving, node -> arriving[node] > 0, 0.5) / 2;
        return node -> step / peers.degree(node);
    }

    private static IntToDoubleFunction perLink(Peers peers) {
        return node -> 1.0 / peers.degree(node);
    }

    private List<Evidence> ofDirections(Peers peers) {
        Graph graph = input.graph();
        Graph reversed = graph.reversed(job);
        float[] outgoing = values(node -> {
            double loops = graph.loopWeight(node) > 0 ? 1 : 0;
            return (graph.degree(node) - loops) / Math.max(1, graph.degree(node) - 2 * loops + reversed.degree(node));
        });
        Scale scale = new Scale.Ratio(perLink(peers));
        return List.of(
                new Comparison(Aspect.OUTGOING, peers, outgoing, scale, job),
                new Comparison(Aspect.INCOMING, peers, values(node -> 1 - outgoing[node]), scale, job));
    }

    private List<Evidence> ofWeights(Peers linked, Peers withPairs) {
        Graph graph = input.graph().undirected(job);
        float[] means = new float[degrees.length];
        float[] heaviestShares = new float[degrees.length];
        graph.forEachNode(job, 2, (worker, from, to) -> {
            for (int node = from; node < to; node++) {
                double total = 0;
                double heaviest = 0;
                for (int arc = graph.offsets()[node]; arc < graph.offsets()[node + 1]; arc++) {
                    double weight = graph.targets()[arc] == node ? 0 : graph.weight(arc);
                    total += weight;
                    heaviest = Math.max(heaviest, weight);
                }
                if (total > 0) {
                    means[node] = (float) (total / degrees[node]);
                    heaviestShares[node] = (float) (heaviest / total);
                }
            }
        });
        return List.of(
                new Comparison(Aspect.MEAN_WEIGHT, linked, means, graph.weightUnit(), Scale.EXACT, job),
                new Comparison(Aspect.HEAVIEST, withPairs, heaviestShares, Scale.EXACT, job));
    }

    private float[] values(IntToDoubleFunction value) {
        return Feature.values(simple, job, value);
    }
}
