package dev.kith.registry;

import dev.kith.community.Leiden;
import dev.kith.graph.Features;
import dev.kith.linalg.Dense;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Recipe;
import dev.kith.method.Trait;
import dev.kith.method.Transfer;
import dev.kith.model.Model;
import dev.kith.role.equivalence.Equivalence;
import dev.kith.runtime.Cores;
import dev.kith.runtime.Job;
import dev.kith.testing.Jobs;
import dev.kith.testing.Scores;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A registered method as the shared tests see it. They choose what to ask of it from its declaration alone. */
record Subject(String job, Method<?> method) {
    /** Lowers the cost of a run whose quality is not judged. A method takes those that it declares. */
    private static final Map<String, Integer> CHEAP = Map.of(
            "embeddingDimension",
            8,
            "k",
            5,
            "walksPerNode",
            1,
            "walkLength",
            5,
            "windowSize",
            2,
            "entriesPerNode",
            32,
            "landmarkCount",
            256,
            "samplesPerRelationship",
            4);

    private static final int FEATURES = 32;

    /** All, or those whose name matches the system property {@code kith.methods}. */
    static Stream<Subject> all() {
        return Registry.ALL.stream()
                .flatMap(family -> family.methods().stream().map(method -> new Subject(family.job(), method)))
                .filter(subject -> subject.declaration().name().matches(System.getProperty("kith.methods", ".*")));
    }

    static Stream<Subject> embedders() {
        return all().filter(Subject::embeds);
    }

    static Stream<Subject> groupers() {
        return all().filter(subject -> !subject.embeds());
    }

    /** Without the equivalences: their definitions, which their own tests check, fix what they put together. */
    static Stream<Subject> ofRoles() {
        return all().filter(subject ->
                subject.declaration().kind() == Kind.ROLE && !(subject.method instanceof Equivalence));
    }

    static Stream<Subject> ofCommunities() {
        return all().filter(
                        subject -> subject.declaration().kind() == Kind.COMMUNITY && !subject.keepsFeatureColumns());
    }

    static Stream<Subject> orderIndependent() {
        return all().filter(subject -> subject.has(Trait.ORDER_INDEPENDENT));
    }

    Declaration declaration() {
        return method.declaration();
    }

    boolean has(Trait trait) {
        return declaration().has(trait);
    }

    /** Whether its columns are the features themselves, mixed over the graph: nothing is drawn, and noise stays noise. */
    boolean keepsFeatureColumns() {
        return has(Trait.NEEDS_FEATURES) && embeds() && !declaration().takes(CommonKeys.DIMENSION);
    }

    boolean embeds() {
        return method instanceof Embedder;
    }

    /** The defaults, with the keys that the method needs. */
    Config defaults() {
        Config config =
                has(Trait.NEEDS_FEATURES) ? Config.DEFAULTS.with(CommonKeys.FEATURE_PROPERTIES, "x") : Config.DEFAULTS;
        return has(Trait.NEEDS_CLASSES) ? config.with(CommonKeys.LABEL_PROPERTY, "class") : config;
    }

    /** The defaults. Only a method that assigns groups and takes {@code k} is told {@code groupCount}. */
    Config configureFor(int groupCount) {
        return embeds() ? defaults() : set(defaults(), "k", groupCount);
    }

    /** For runs whose quality is not judged. */
    Config cheap() {
        Config config = defaults();
        for (Map.Entry<String, Integer> entry : CHEAP.entrySet()) {
            config = set(config, entry.getKey(), entry.getValue());
        }
        List<Recipe> parts = Stream.of(Kind.COMMUNITY, Kind.ROLE)
                .map(kind -> Recipes.of(kind).with(CommonKeys.DIMENSION, 8))
                .toList();
        return set(config, "parts", parts);
    }

    /** For large graphs: cheap, and without trying several numbers of roles. */
    Config cheapest() {
        return set(cheap(), "roleCount", 3);
    }

    /** Sets a parameter, if the method has it. */
    Config set(Config config, String name, Object value) {
        return declaration().parameters().stream()
                .filter(parameter -> parameter.name().equals(name))
                .findFirst()
                .map(parameter -> config.with(parameter, value))
                .orElse(config);
    }

    Input input(TestGraph graph, Job job) {
        return input(graph, Model.blank(), job);
    }

    /** With what the method needs: random features, random times, and the community of every third node as its class. */
    private Input input(TestGraph graph, Model model, Job job) {
        Features features = has(Trait.NEEDS_FEATURES)
                ? Features.ofList("x", FEATURES, Dense.uniform(graph.nodeCount(), FEATURES, 1, 1, job))
                : Features.none(graph.nodeCount());
        TestInput input = TestInput.of(graph.build(job), features, model);
        if (has(Trait.NEEDS_CLASSES)) {
            int[] communities = new Leiden().run(input, Config.DEFAULTS, job).groups();
            input = input.with(
                    "class",
                    IntStream.range(0, communities.length)
                            .map(node -> node % 3 == 0 ? Math.max(0, communities[node]) % 16 : -1)
                            .toArray());
        }
        return has(Trait.NEEDS_TIMES) ? input.timed() : input;
    }

    Object run(TestGraph graph, Config config) {
        return run(graph, config, 2, 42);
    }

    private Object run(TestGraph graph, Config config, int threads, long seed) {
        Input input = Jobs.run(running -> input(graph, running));
        return Jobs.run(threads, seed, running -> method.run(input, config, running));
    }

    float[][] rows(TestGraph graph, Config config) {
        return rows(graph, config, 2, 42);
    }

    /** Each node's vector; from a method that assigns groups, its memberships or else its group. */
    float[][] rows(TestGraph graph, Config config, int threads, long seed) {
        return rowsOf(run(graph, config, threads, seed));
    }

    float[][] rows(TestGraph graph, Config config, Cores cores, int threads) {
        try (Job running = new Job(cores, threads, 42, Jobs.monitor(() -> {}))) {
            return rowsOf(method.run(input(graph, running), config, running));
        }
    }

    /** The text of a model, at the cheap configuration. */
    String train(TestGraph graph) {
        return Jobs.run(running -> {
            Input input = input(graph, running);
            method.run(input, cheap(), running);
            return Transfer.export(job, declaration(), cheap(), input, running);
        });
    }

    float[][] apply(String model, TestGraph graph) {
        Transfer transfer = new Transfer(Model.read(model));
        return Jobs.run(2, transfer.seed(), running -> {
            Input input = input(graph, transfer.model(), running);
            Config config = transfer.configure(declaration(), Config.DEFAULTS);
            method.validate(config);
            transfer.requireLike(declaration(), input);
            return rowsOf(method.run(input, config, running));
        });
    }

    private static float[][] rowsOf(Object result) {
        if (result instanceof Assignment assignment) {
            return assignment.memberships() != null
                    ? assignment.memberships()
                    : Arrays.stream(assignment.groups())
                            .mapToObj(group -> new float[] {group})
                            .toArray(float[][]::new);
        }
        return ((Embedding) result).rows();
    }

    /** Each node's group; from an embedder, its cluster among {@code count}. */
    int[] groups(TestGraph graph, int count) {
        Object result = run(graph, configureFor(count));
        return result instanceof Assignment assignment
                ? assignment.groups()
                : Scores.cluster(((Embedding) result).rows(), count);
    }

    @Override
    public String toString() {
        return job + " " + declaration().name();
    }
}
