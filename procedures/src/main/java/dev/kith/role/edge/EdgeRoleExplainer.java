package dev.kith.role.edge;

import static dev.kith.role.Typical.MAX_SAMPLE;

import dev.kith.embed.edge.EdgeShapes;
import dev.kith.embed.structural.Feature;
import dev.kith.graph.Edges;
import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Size;
import dev.kith.role.Typical;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Describes the roles of relationships by the medians of their {@link EdgeShapes}. */
public final class EdgeRoleExplainer {
    /** A feature's median in a role, and over all roles. */
    public record Median(String feature, double value, double overall) {}

    /**
     * One role in plain words.
     *
     * @param features those that set the role apart most come first
     * @param examples its most typical members
     */
    public record Description(
            int roleId, String name, String reason, int size, List<Median> features, List<Integer> examples) {}

    private EdgeRoleExplainer() {}

    public static long bytes(Size size) {
        return EdgeShapes.bytes(size) + 40 * Math.min(size.edges(), MAX_SAMPLE);
    }

    /** A description of each role that has a member. {@code edgeOf} leads from a member to its edge. */
    public static List<Description> explain(Graph graph, Groups roles, IntUnaryOperator edgeOf, Job job) {
        EdgeShapes shapes = EdgeShapes.of(graph, job);
        job.phase("explaining roles");
        int[] allEdges = Arrays.stream(Groups.spread(roles.members(), MAX_SAMPLE))
                .map(edgeOf)
                .toArray();
        if (allEdges.length == 0) {
            return List.of();
        }
        record Overall(Feature feature, double median) {}
        List<Overall> overall = shapes.features().stream()
                .map(feature -> new Overall(feature, median(feature, allEdges)))
                .toList();
        double overallWeight = computeMedianWeight(shapes.edges(), allEdges);
        List<Description> descriptions = new ArrayList<>();
        List<String> degrees = new ArrayList<>();
        for (int role = 0; role < roles.count(); role++) {
            job.check();
            if (roles.size(role) == 0) {
                continue;
            }
            int[] members = Groups.spread(roles.membersOf(role), MAX_SAMPLE);
            int[] edges = Arrays.stream(members).map(edgeOf).toArray();
            EdgeRoleWords words = new EdgeRoleWords(
                    median(shapes.smallerDegree(), edges),
                    median(shapes.largerDegree(), edges),
                    median(shapes.triangles(), edges),
                    median(shapes.fourCycles(), edges));
            List<Median> medians = overall.stream()
                    .map(all -> new Median(all.feature.name(), median(all.feature, edges), all.median))
                    .sorted(Comparator.comparingDouble(median -> -contrast(median.value, median.overall)))
                    .map(median -> isWeight(median, shapes)
                            ? new Median(median.feature, computeMedianWeight(shapes.edges(), edges), overallWeight)
                            : median)
                    .toList();
            degrees.add(words.degrees());
            descriptions.add(new Description(
                    role,
                    words.name(),
                    words.reason(),
                    roles.size(role),
                    medians,
                    mostTypical(members, edges, shapes)));
        }
        return toldApart(toldApart(descriptions, degrees::get), i -> "role " + descriptions.get(i).roleId);
    }

    /** Adds a detail to each name that several roles have. */
    private static List<Description> toldApart(List<Description> roles, IntFunction<String> detail) {
        List<String> names = roles.stream().map(Description::name).toList();
        return IntStream.range(0, roles.size())
                .mapToObj(i -> {
                    Description role = roles.get(i);
                    String name =
                            role.name + (Collections.frequency(names, role.name) > 1 ? ", " + detail.apply(i) : "");
                    return new Description(role.roleId, name, role.reason, role.size, role.features, role.examples);
                })
                .toList();
    }

    private static List<Integer> mostTypical(int[] members, int[] edges, EdgeShapes shapes) {
        List<Feature> features = shapes.features();
        double[] medians =
                features.stream().mapToDouble(feature -> median(feature, edges)).toArray();
        int[] examples = Typical.examples(
                IntStream.range(0, edges.length).toArray(),
                i -> IntStream.range(0, medians.length)
                        .mapToDouble(k -> contrast(features.get(k).values()[edges[i]], medians[k]))
                        .sum());
        return Arrays.stream(examples).mapToObj(i -> members[i]).toList();
    }

    private static double median(Feature feature, int[] edges) {
        return Typical.median(feature.values(), edges);
    }

    private static boolean isWeight(Median median, EdgeShapes shapes) {
        Feature weight = shapes.weight();
        return weight != null && weight.name().equals(median.feature);
    }

    /** In the caller's unit, unlike {@link EdgeShapes#weight}. */
    private static double computeMedianWeight(Edges edges, int[] sample) {
        double[] sorted =
                Arrays.stream(sample).mapToDouble(edges::weight).sorted().toArray();
        return edges.graph().weightUnit().toWeight(sorted[sorted.length / 2]);
    }

    private static double contrast(double one, double other) {
        return Math.abs(Math.log((1 + one) / (1 + other)));
    }
}
