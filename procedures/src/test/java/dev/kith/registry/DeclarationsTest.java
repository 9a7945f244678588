package dev.kith.registry;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.graph.Groups;
import dev.kith.method.Assignment;
import dev.kith.method.CommonKeys;
import dev.kith.method.Config;
import dev.kith.method.Declaration;
import dev.kith.method.Embedder;
import dev.kith.method.Embedding;
import dev.kith.method.Kind;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Size;
import dev.kith.method.Trait;
import dev.kith.runtime.Bytes;
import dev.kith.testing.Graphs;
import dev.kith.testing.TestGraph;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Declarations are complete, and what they promise is true. */
class DeclarationsTest {
    private static final TestGraph KARATE = Graphs.karate();

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void helpHasAllItNeeds(Subject subject) {
        Declaration declaration = subject.declaration();
        assertThat(declaration.name()).matches("[a-z][A-Za-z0-9]*");
        assertThat(declaration.mechanism()).isNotBlank();
        assertThat(declaration.description()).endsWith(".");
        assertThat(declaration.citation()).containsPattern("(19|20)\\d\\d");
        assertThat(declaration.cost()).contains("O(");
        assertThat(declaration.parameters()).extracting(Parameter::name).doesNotHaveDuplicates();
        assertThat(declaration.parameters())
                .allSatisfy(parameter -> assertThat(parameter.help()).endsWith("."));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void defaultsAreValuesThatAUserMayGive(Subject subject) {
        subject.method().validate(subject.defaults());
        for (Parameter<?> parameter : subject.declaration().parameters()) {
            if (parameter.fallback() != null) {
                assertThat((Object) parameter.parse(parameter.fallback())).isEqualTo(parameter.fallback());
            }
        }
    }

    @Test
    void eachNameFindsItsOwnMethodInAnyCase() {
        for (Family<?> family : Registry.ALL) {
            for (Method<?> method : family.methods()) {
                String typed = " " + method.declaration().name().toUpperCase(Locale.ROOT);
                assertThat((Object) family.find(typed).orElseThrow()).isSameAs(method);
            }
            assertThat(family.find("no such method")).isEmpty();
        }
    }

    @Test
    void eachJobHoldsMethodsOfItsKind() {
        assertThat(Registry.ROLES.defaultFor(Kind.COMMUNITY)).isEmpty();
        assertThat(Registry.COMMUNITIES.defaultFor(Kind.ROLE)).isEmpty();
        assertThat(List.of(Kind.COMMUNITY, Kind.ROLE))
                .allMatch(kind -> Registry.EMBED.defaultFor(kind).isPresent());
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void weightsMatterExactlyIfDeclared(Subject subject) {
        // Both graphs are weighted, so that merely taking another code path does not pass for using weights.
        float[][] even = subject.rows(KARATE.weighted(edge -> 1), subject.cheap());
        float[][] uneven = subject.rows(KARATE.weighted(edge -> edge.target() % 3 == 0 ? 50 : 1), subject.cheap());
        assertThat(!Arrays.deepEquals(even, uneven)).isEqualTo(subject.has(Trait.WEIGHTS));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#all")
    void directionMattersExactlyIfDeclared(Subject subject) {
        // Direction parts none of karate's twins, but it does part the ends of a path.
        TestGraph graph = KARATE.beside(TestGraph.of(3, 0, 1, 1, 2));
        float[][] undirected = subject.rows(graph, subject.cheap());
        float[][] directed = subject.rows(graph.asDirected(), subject.cheap());
        assertThat(!Arrays.deepEquals(undirected, directed)).isEqualTo(subject.has(Trait.DIRECTION));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#groupers")
    void membershipsComeExactlyIfDeclared(Subject subject) {
        Assignment result = (Assignment) subject.run(KARATE, subject.cheap());
        assertThat(result.memberships() != null).isEqualTo(subject.has(Trait.SOFT));
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#groupers")
    void groupsAreNumberedFromTheLargestDown(Subject subject) {
        Assignment result = (Assignment) subject.run(Graphs.messy(300, 500, 1), subject.cheap());
        Groups groups = Groups.of(result.groups(), result.count());
        assertThat(groups.largestFirst())
                .isEqualTo(IntStream.range(0, result.count()).toArray());
    }

    static Stream<Subject> withDimension() {
        return Subject.embedders().filter(subject -> subject.declaration().takes(CommonKeys.DIMENSION));
    }

    @ParameterizedTest
    @MethodSource("withDimension")
    void vectorsHaveTheRequestedWidthAlsoAboveTheNodeCount(Subject subject) {
        for (int dimension : new int[] {1, 7, 34, 35, 130}) {
            Config config = subject.set(subject.cheap(), CommonKeys.DIMENSION.name(), dimension);
            Embedding result = (Embedding) subject.run(KARATE, config);
            assertThat(((Embedder) subject.method()).width(config)).hasValue(dimension);
            assertThat(result.dimension()).isEqualTo(dimension);
            assertThat(Arrays.stream(result.rows()).filter(Objects::nonNull)).allMatch(row -> row.length == dimension);
        }
    }

    @ParameterizedTest
    @MethodSource("dev.kith.registry.Subject#embedders")
    void theEstimateCoversAtLeastTheResult(Subject subject) {
        Embedding result = (Embedding) subject.run(KARATE, subject.cheap());
        Size size =
                new Size(1_000_000, 2_000_000, false, false, subject.keepsFeatureColumns() ? result.dimension() : 0, 1);
        assertThat(subject.method().bytes(size, subject.cheap()))
                .isGreaterThanOrEqualTo(Bytes.matrix(size.nodes(), result.dimension()));
    }
}
