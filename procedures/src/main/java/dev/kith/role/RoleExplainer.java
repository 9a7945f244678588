package dev.kith.role;

import dev.kith.graph.Graph;
import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.Size;
import dev.kith.role.RoleDescription.Neighbour;
import dev.kith.runtime.Job;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Describes roles by how the medians of their nodes differ from those of the whole graph, and by their {@link Sense}. */
public final class RoleExplainer {

    private static final int MAX_DESCRIBED = 100;
    private static final int SAMPLE_OF_GRAPH = 4096;
    private static final int SAMPLE_OF_ROLE = 128;
    private static final int MAX_NEIGHBOURS = 5;
    private static final double MIN_NEIGHBOUR_SHARE = 0.01;

    private RoleExplainer() {}

    public static long bytes(Size size) {
        return Measure.bytes(size)
                + 24 * size.nodes()
                + Sense.bytes(size.nodes(), Math.min(size.nodes(), MAX_DESCRIBED));
    }

    /** For hard roles, where a node outside {@code roles} has none. */
    public static List<RoleDescription> explain(Graph graph, Groups roles, Job job) {
        int[] roleOf = new int[graph.nodeCount()];
        Arrays.fill(roleOf, Assignment.NONE);
        for (int role = 0; role < roles.count(); role++) {
            for (int node : roles.membersOf(role)) {
                roleOf[node] = role;
            }
        }
        return explain(graph, new Assignment(roles.count(), roleOf, null, Map.of()), roles, job);
    }

    /** A description of each role that has a member in {@code roles}, or of the largest if they are many; by id. */
    public static List<RoleDescription> explain(Graph graph, Assignment assignment, Groups roles, Job job) {
        return describe(graph, assignment, roles, false, job);
    }

    /** As {@link #explain}, from the local measures of an even sample of each role and of the graph. */
    public static List<RoleDescription> briefly(Graph graph, Assignment assignment, Groups roles, Job job) {
        return describe(graph, assignment, roles, true, job);
    }

    private static List<RoleDescription> describe(
            Graph graph, Assignment assignment, Groups all, boolean brief, Job job) {
        job.phase("explaining roles");
        int[] present = largest(all, job);
        if (present.length == 0) {
            return List.of();
        }
        Graph simple = graph.simple(job);
        int[] everyLinked = IntStream.range(0, graph.nodeCount())
                .filter(node -> simple.degree(node) > 0)
                .toArray();
        int[] linked = brief ? Groups.spread(everyLinked, SAMPLE_OF_GRAPH) : everyLinked;
        Groups roles = brief ? sample(all, present, graph.nodeCount()) : all;
        Map<Measure, float[]> measures = brief
                ? Measure.local(
                        graph,
                        simple,
                        IntStream.concat(IntStream.of(linked), IntStream.of(roles.members()))
                                .toArray(),
                        job)
                : Measure.of(graph, simple, linked, job);
        Profile overall = Profile.ofEach(
                        measures, List.of(linked.length > 0 ? linked : new int[] {0}), graph.weightUnit(), job)
                .get(0);
        List<int[]> members = Arrays.stream(present).mapToObj(roles::membersOf).toList();
        List<Profile> profiles = Profile.ofEach(measures, members, graph.weightUnit(), job);
        int[][] examples = new int[present.length][];
        job.forEachPart(
                present.length, (worker, i) -> examples[i] = mostTypical(members.get(i), profiles.get(i), measures));

        List<String> names = RoleWords.names(profiles, overall);
        List<Sense> senses = Sense.of(
                simple,
                measures,
                assignment,
                brief ? roles : Groups.of(assignment.groups(), assignment.count()),
                present,
                linked,
                job);
        List<RoleDescription> descriptions = new ArrayList<>();
        for (int i = 0; i < present.length; i++) {
            Profile profile = profiles.get(i);
            List<Measure> telling = measures.keySet().stream()
                    .sorted(Comparator.comparingDouble(
                            measure -> -measure.contrast(profile.getUnitless(measure), overall.getUnitless(measure))))
                    .toList();
            List<Neighbour> neighbours = commonest(senses.get(i).neighbourShares(), present, names);
            descriptions.add(new RoleDescription(
                    present[i],
                    names.get(i),
                    RoleWords.reason(profile, overall, telling),
                    all.size(present[i]),
                    telling,
                    profile,
                    overall,
                    senses.get(i).nodeSense(),
                    neighbours,
                    Arrays.stream(examples[i]).boxed().toList()));
        }
        return List.copyOf(descriptions);
    }

    private static Groups sample(Groups all, int[] roles, int nodeCount) {
        int[] roleOf = new int[nodeCount];
        Arrays.fill(roleOf, Assignment.NONE);
        for (int role : roles) {
            IntStream.of(Groups.spread(all.membersOf(role), SAMPLE_OF_ROLE)).forEach(node -> roleOf[node] = role);
        }
        return Groups.of(roleOf, all.count());
    }

    private static int[] largest(Groups roles, Job job) {
        int[] order = roles.largestFirst();
        if (order.length > MAX_DESCRIBED) {
            job.warn("There are " + order.length + " roles, and the summary describes the " + MAX_DESCRIBED
                    + " largest.");
        }
        return Arrays.stream(order).limit(MAX_DESCRIBED).sorted().toArray();
    }

    private static List<Neighbour> commonest(double[] shares, int[] roles, List<String> names) {
        return IntStream.range(0, roles.length)
                .mapToObj(i -> new Neighbour(roles[i], names.get(i), shares[i]))
                .filter(neighbour -> neighbour.share() >= MIN_NEIGHBOUR_SHARE)
                .sorted(Comparator.comparingDouble(neighbour -> -neighbour.share()))
                .limit(MAX_NEIGHBOURS)
                .toList();
    }

    private static int[] mostTypical(int[] members, Profile profile, Map<Measure, float[]> measures) {
        return Typical.examples(
                Groups.spread(members, SAMPLE_OF_GRAPH),
                node -> measures.entrySet().stream()
                        .mapToDouble(measure -> measure.getKey()
                                .contrast(measure.getValue()[node], profile.getUnitless(measure.getKey())))
                        .sum());
    }
}
