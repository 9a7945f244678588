package dev.kith.embed.structural;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.kith.graph.Features;
import dev.kith.method.Config;
import dev.kith.method.Embedding;
import dev.kith.model.Model;
import dev.kith.testing.Graphs;
import dev.kith.testing.Jobs;
import dev.kith.testing.TestGraph;
import dev.kith.testing.TestInput;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DeepGLTest {
    private static final Pattern DEFINITION = Pattern.compile("([a-z]+)(In|Out|)\\((.*)\\)");
    private static final TestGraph KARATE = Graphs.karate();

    @Test
    void baseFeaturesAreLogarithmsOfKnownCounts() {
        Embedding result = KARATE.run(new DeepGL(), Config.DEFAULTS.with(DeepGL.MAX_DEPTH, 0));
        assertThat(result.featureNames()).startsWith("degree", "egonetEdges", "egonetBoundary", "coreNumber");
        assertThat(IntStream.range(0, result.dimension()).map(k -> (int) Math.round(Math.expm1(result.rows()[0][k]))))
                .containsExactly(16, 34, 17, 4, 17, 102, 18, 81, 197, 13, 352, 10, 6, 34, 171, 2, 30, 7);
    }

    @Property(seed = "1", tries = 20)
    void everyColumnIsWhatItsNameSays(@ForAll long seed) {
        TestGraph graph = Graphs.any(25, seed);
        Embedding result = graph.run(new DeepGL(), Config.DEFAULTS.with(DeepGL.OPERATORS, List.of(Operator.values())));
        for (String name : result.featureNames()) {
            Matcher definition = DEFINITION.matcher(name);
            if (definition.matches()) {
                double[][] matrix =
                        definition.group(2).isEmpty() ? graph.simple().matrix() : graph.matrix();
                boolean inward = definition.group(2).equals("In");
                float[] parent = column(result, definition.group(3));
                float[] expected = new float[parent.length];
                for (int node = 0; node < parent.length; node++) {
                    int own = node;
                    double[] neighbours = IntStream.range(0, parent.length)
                            .filter(other -> (inward ? matrix[other][own] : matrix[own][other]) > 0)
                            .mapToDouble(other -> parent[other])
                            .toArray();
                    expected[node] = (float) evaluate(definition.group(1), parent[node], neighbours);
                }
                assertArrayEquals(expected, column(result, name), 1e-5f, name);
            }
        }
    }

    @Test
    void aCandidateSurvivesExactlyIfItsBinsDifferFromAllKeptBeforeIt() {
        TestGraph graph = Graphs.messy(1500, 3000, 1);
        double[][] matrix = graph.simple().matrix();
        int[][] neighbours = Arrays.stream(matrix)
                .map(row ->
                        IntStream.range(0, row.length).filter(v -> row[v] > 0).toArray())
                .toArray(int[][]::new);
        Embedding result = graph.run(new DeepGL(), Config.DEFAULTS.with(DeepGL.MAX_DEPTH, 1));
        List<String> base = result.featureNames().subList(0, 18);
        List<String> expected = new ArrayList<>(base);
        List<byte[]> kept = new ArrayList<>();
        base.forEach(name -> kept.add(LogBins.of(column(result, name), 0.5)));
        for (String name : base) {
            float[] parent = column(result, name);
            for (String operator : List.of("sum", "mean", "max")) {
                float[] values = new float[parent.length];
                for (int node = 0; node < values.length; node++) {
                    values[node] = (float) evaluate(
                            operator,
                            0,
                            Arrays.stream(neighbours[node])
                                    .mapToDouble(v -> parent[v])
                                    .toArray());
                }
                byte[] bins = LogBins.of(values, 0.5);
                if (kept.stream().allMatch(older -> equalBins(older, bins) < 1350)) {
                    kept.add(bins);
                    expected.add(operator + "(" + name + ")");
                }
            }
        }
        assertThat(result.featureNames()).isEqualTo(expected).hasSizeBetween(19, 71);
    }

    @Test
    void aModelGivesTheSameColumnsOnAGraphThatWouldChooseOthers() {
        Model model = Model.blank();
        List<String> trained = run(KARATE, model).featureNames();
        TestGraph houses = Graphs.houses(5).graph();
        assertThat(run(houses, Model.blank()).featureNames()).isNotEqualTo(trained);
        assertThat(run(houses, Model.read(model.text())).featureNames()).isEqualTo(trained);
    }

    @Test
    void directionWeightsAndAttributesGiveFeatures() {
        float[][] ages = IntStream.range(0, 34)
                .mapToObj(node -> new float[] {node * 7 % 34 - 9})
                .toArray(float[][]::new);
        Embedding result = KARATE.asDirected()
                .withRandomWeights(1)
                .run(new DeepGL(), Config.DEFAULTS, new Features(List.of("age"), ages));
        assertThat(result.featureNames()).contains("inDegree", "outWeight", "mean(age)", "meanIn(age)");
        assertThat(column(result, "age")[0]).isCloseTo((float) -Math.log(10), within(1e-6f));
    }

    @Test
    void theCapKeepsTheEarliestFeaturesAndMustHoldTheBase() {
        List<String> all = KARATE.run(new DeepGL(), Config.DEFAULTS).featureNames();
        assertThat(KARATE.run(new DeepGL(), Config.DEFAULTS.with(DeepGL.MAX_FEATURES, 21))
                        .featureNames())
                .isEqualTo(all.subList(0, 21));
        assertThatThrownBy(() -> KARATE.run(new DeepGL(), Config.DEFAULTS.with(DeepGL.MAX_FEATURES, 17)))
                .hasMessageContaining("18 base features");
    }

    @Test
    void operatorsMustBeSomeAndDistinct() {
        for (List<String> operators : List.of(List.<String>of(), List.of("sum", "SUM"))) {
            assertThatThrownBy(() -> new DeepGL().validate(Config.DEFAULTS.with(DeepGL.OPERATORS, operators)))
                    .hasMessageContaining("operators");
        }
    }

    private static Embedding run(TestGraph graph, Model model) {
        return Jobs.run(job -> new DeepGL()
                .run(TestInput.of(graph.build(job), Features.none(graph.nodeCount()), model), Config.DEFAULTS, job));
    }

    private static long equalBins(byte[] one, byte[] other) {
        return IntStream.range(0, one.length).filter(i -> one[i] == other[i]).count();
    }

    private static float[] column(Embedding result, String name) {
        int k = result.featureNames().indexOf(name);
        float[] column = new float[result.rows().length];
        for (int node = 0; node < column.length; node++) {
            column[node] = result.rows()[node][k];
        }
        return column;
    }

    private static double evaluate(String operator, double own, double[] neighbours) {
        var values = Arrays.stream(neighbours);
        return neighbours.length == 0
                ? 0
                : switch (operator) {
                    case "sum" -> Math.log(1 + values.sum());
                    case "mean" -> values.average().orElseThrow();
                    case "max" -> values.max().orElseThrow();
                    case "product" -> Math.log1p(Math.log(values.reduce(1, (all, x) -> all * (1 + x))));
                    case "distance" ->
                        Math.log1p(values.map(x -> Math.abs(x - own)).sum());
                    default -> Math.exp(-values.map(x -> Math.pow(x - own, 2)).sum() / neighbours.length);
                };
    }
}
