package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.rows;
import static dev.kith.neo4j.Database.value;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.method.CommonKeys;
import dev.kith.method.Declaration;
import dev.kith.method.Method;
import dev.kith.method.Trait;
import dev.kith.neo4j.config.JobKeys;
import dev.kith.registry.Family;
import dev.kith.registry.Registry;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each registered method, through Cypher, on graphs and values as people store them. */
class EveryMethodTest {
    @Test
    void aGraphWithNothingToWorkOnIsRefused() {
        Database.clear();
        rows("CREATE (:Gone {value: 1, class: 1})-[:KNOWS {time: 1}]->(:Gone)");
        Database.clear();
        calls("", method -> !method.has(Trait.NEEDS_FEATURES)).forEach(call -> assertRefused(call, "no nodes"));
        rows("CREATE ({value: 1, class: 1})");
        calls("", method -> true).forEach(call -> assertRefused(call, "no relationships"));
        rows("MATCH (n) CREATE (n)-[:KNOWS {weight: 0, time: 1}]->({value: 2, class: 2})");
        calls("relationshipWeightProperty: 'weight'", method -> true)
                .forEach(call -> assertRefused(call, "weights are not all 0"));
    }

    @Test
    void aMissingInputIsNamed() {
        Database.loadKarate();
        for (Family<?> family : Registry.ALL) {
            for (Method<?> method : family.methods()) {
                String name = method.declaration().name();
                JobKeys.needs(method.declaration()).stream()
                        .limit(1)
                        .forEach(key -> assertRefused(
                                "CALL kith.%s.stats({}, {method: '%s'})".formatted(family.job(), name),
                                name + " needs " + key.name()));
            }
        }
    }

    @Test
    void oneValueInDifferentFormsGivesOneResult() {
        Database.loadKarate();
        assertAlike("toFloat(n.id % 2)", "n.id % 2", "n.id % 2 = 1");
        assertAlike("[n.id / 1.0, 2.0]", "[n.id, 2]");
        String day = "datetime('2024-01-01T00:00Z') + duration({days: n.id})";
        assertAlike("n.id / 33.0", day, "date(" + day + ")");
    }

    /** The output of features is the values themselves, and the other two order categories by a hash of the value. */
    @Test
    void aLargeCommonOffsetChangesNoResult() {
        Database.loadKarate();
        Predicate<String> ignoresOffset = call -> !call.matches(".*'(features|xNetMF|featureEquivalence)'.*");
        assertThat(resultsWith("1700000000000000000 + n.id", ignoresOffset))
                .isEqualTo(resultsWith("n.id", ignoresOffset));
    }

    @Test
    void aValueThatIsAbsentOrTextIsNamedWithItsNode() {
        Database.loadKarate();
        String node = "node with id " + value("MATCH (n {id: 20}) RETURN id(n)");
        for (String odd : List.of("null", "'20'", "1.0 / 0.0")) {
            rows("MATCH (n) SET n.class = n.id / 17, n.value = CASE n.id WHEN 20 THEN " + odd + " ELSE n.id END");
            withFeatures().forEach(call -> assertRefused(call, "'value'", node));
        }
    }

    private static void assertAlike(String... forms) {
        assertThat(Stream.of(forms).map(form -> resultsWith(form, call -> true)).distinct())
                .hasSize(1);
    }

    private static List<List<Object>> resultsWith(String value, Predicate<String> includesCall) {
        rows("MATCH (n) SET n.class = n.id / 17, n.value = " + value);
        return withFeatures()
                .filter(includesCall)
                .map(call -> column(call + " YIELD " + resultColumn(call) + " AS result RETURN result"))
                .toList();
    }

    private static String resultColumn(String call) {
        return call.contains(".embed.") ? "embedding" : call.contains(".roles.") ? "roleId" : "communityId";
    }

    private static Stream<String> withFeatures() {
        return calls("", method -> method.takes(CommonKeys.FEATURE_PROPERTIES))
                .map(call -> call.contains("featureProperties")
                        ? call
                        : call.replace("'})", "', featureProperties: 'value'})"))
                .map(call -> call.replace("'fastRP'", "'fastRP', propertyRatio: 0.5"));
    }

    /** With what each method needs, from the properties value, class and time. */
    private static Stream<String> calls(String projection, Predicate<Declaration> wanted) {
        return Registry.ALL.stream()
                .flatMap(family -> family.methods().stream()
                        .map(Method::declaration)
                        .filter(wanted)
                        .map(method -> "CALL kith.%s.stream({%s%s}, {%s%smethod: '%s'})"
                                .formatted(
                                        family.job(),
                                        method.has(Trait.NEEDS_TIMES)
                                                ? "relationshipTimeProperty: 'time'"
                                                        + (projection.isEmpty() ? "" : ", ")
                                                : "",
                                        projection,
                                        method.has(Trait.NEEDS_FEATURES) ? "featureProperties: 'value', " : "",
                                        method.has(Trait.NEEDS_CLASSES) ? "labelProperty: 'class', " : "",
                                        method.name())));
    }
}
