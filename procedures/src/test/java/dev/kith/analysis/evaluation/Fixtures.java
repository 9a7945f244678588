package dev.kith.analysis.evaluation;

import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Input;
import dev.kith.method.Kind;
import dev.kith.method.Parameter;
import dev.kith.method.Recipe;
import dev.kith.method.Size;
import dev.kith.runtime.Job;
import dev.kith.testing.PublicData;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Inputs with labels, and methods that show what they were given. */
final class Fixtures {
    static final String LABEL = "label";
    static final Protocol DEFAULTS = new Protocol(Config.DEFAULTS, 0);

    private Fixtures() {}

    static TestInput input(TestGraph graph, Job job) {
        return TestGraph.input(graph.build(job), Features.none(graph.nodeCount()));
    }

    /** A public graph whose label is in its second column, with its words as the property "words" if it has any. */
    static TestInput publicInput(String name, Job job) {
        List<String[]> nodes = PublicData.rows(name + "/nodes.csv");
        List<int[]> words = nodes.stream()
                .map(row -> row.length < 3 || row[2].isEmpty()
                        ? new int[0]
                        : Arrays.stream(row[2].split(";", -1))
                                .mapToInt(Integer::parseInt)
                                .toArray())
                .toList();
        int width = 1 + words.stream().flatMapToInt(Arrays::stream).max().orElse(-1);
        float[][] rows = new float[nodes.size()][width];
        IntStream.range(0, rows.length)
                .forEach(node -> Arrays.stream(words.get(node)).forEach(k -> rows[node][k] = 1));
        Features features = Features.ofList("words", width, rows);
        return TestGraph.input(PublicData.graph(name).build(job), features)
                .with(
                        LABEL,
                        nodes.stream().mapToInt(row -> Integer.parseInt(row[1])).toArray());
    }

    static Classes classes(Input input) {
        return Classes.of(input.categories(LABEL), LABEL);
    }

    static <R> Experiment<R> experiment(Outcome<R> outcome, int nodes, Job job) {
        return new Experiment<>(outcome, new Items.Nodes(nodes), DEFAULTS, bytes -> {}, job);
    }

    static Recipe method(Function<Input, float[][]> vectors, Parameter<?>... keys) {
        return Recipe.of(new Embedder() {
            @Override
            public Declaration declaration() {
                return Declaration.of("spy", Kind.OTHER, "").taking(keys);
            }

            @Override
            public long bytes(Size size, Config config) {
                return 0;
            }

            @Override
            public Embedding embed(Input input, Config config, Job job) {
                float[][] rows = vectors.apply(input);
                return Embedding.of(rows[0].length, rows);
            }
        });
    }
}
