package dev.kith.docs;

import static dev.kith.docs.Markdown.code;
import static dev.kith.docs.Markdown.table;
import static java.util.stream.Collectors.joining;

import dev.kith.method.Declaration;
import dev.kith.method.Method;
import dev.kith.method.Parameter;
import dev.kith.method.Trait;
import dev.kith.method.Words;
import dev.kith.neo4j.catalog.CypherKeys;
import dev.kith.neo4j.config.ConfigMaps;
import dev.kith.neo4j.config.Keys;
import dev.kith.neo4j.config.Mode;
import dev.kith.neo4j.question.Question;
import dev.kith.registry.Families;
import dev.kith.registry.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.neo4j.graphdb.GraphDatabaseService;

/** Makes docs/reference.md from the registry, the keys of calls and the procedures' signatures. */
final class Reference {
    static final String COMMAND = "mvn -q -pl procedures test -Dtest=ReferenceTest -Dkith.regenerate";

    private static final String PROCEDURES = """
            SHOW PROCEDURES YIELD name, description, argumentDescription, returnDescription
            WHERE name STARTS WITH 'kith.'
            RETURN name, description, [column IN returnDescription | column.name] AS columns,
                   [argument IN argumentDescription
                    | CASE WHEN argument.default IS NULL THEN argument.name ELSE argument.name + '?' END] AS arguments
            ORDER BY name""";

    private static final String FUNCTIONS = """
            SHOW USER DEFINED FUNCTIONS YIELD name, description, argumentDescription
            WHERE name STARTS WITH 'kith.'
            RETURN name, description, ['one map'] AS columns,
                   [argument IN argumentDescription
                    | CASE WHEN argument.default IS NULL THEN argument.name ELSE argument.name + '?' END] AS arguments
            ORDER BY name""";

    private Reference() {}

    static String generate(GraphDatabaseService database) {
        List<String> parts = new ArrayList<>(List.of(
                "# Reference",
                "Generated from the code by " + code(COMMAND) + ".",
                "[Methods](#methods) · [Procedures](#procedures) · [Projection keys](#projection-keys) · [Configuration keys](#configuration-keys)",
                "## Methods",
                "Costs are in n nodes, m relationships and dimension d.",
                table(
                        List.of("Job", "Method", "Kind", "Mechanism", "Traits"),
                        Families.ALL.stream()
                                .flatMap(family -> family.methods().stream().map(method -> overview(family, method)))),
                table(
                        List.of("Trait", "Meaning"),
                        Arrays.stream(Trait.values()).map(trait -> List.of(name(trait), meaning(trait)))),
                "## Procedures",
                "An argument marked `?` is optional.",
                signatures(database, PROCEDURES, "Procedure"),
                signatures(database, FUNCTIONS, "Aggregation function"),
                "## Projection keys",
                keys(Keys.PROJECTION, Parameter::help),
                "The configuration of a [Cypher projection](usage.md#cypher-projection) takes these:",
                keys(CypherKeys.ALL, Parameter::help),
                "## Configuration keys",
                "Keys and method names ignore letter case. Every job takes these, beside the keys of its method:",
                keys(Keys.EVERY_JOB, Parameter::help),
                "These belong to some modes:",
                keys(Mode.ESTIMATE.keys, key -> key.help() + " Modes: " + String.join(", ", modesTaking(key)) + ".")));
        parts.add("## Keys of other procedures");
        parts.add("Each also takes `concurrency` and `randomSeed`.");
        new TreeMap<>(Question.all().stream().collect(Collectors.toMap(Question::procedure, Question::keys)))
                .forEach((procedure, keys) -> parts.addAll(List.of("### " + procedure, keys(keys, Parameter::help))));
        for (Family<?> family : Families.ALL) {
            parts.add("## Methods of kith." + family.job());
            family.methods().forEach(method -> parts.addAll(section(family, method.declaration())));
        }
        return String.join("\n\n", parts) + "\n";
    }

    private static List<String> overview(Family<?> family, Method<?> method) {
        Declaration declared = method.declaration();
        boolean isDefault =
                family.defaultFor(declared.kind()).filter(method::equals).isPresent();
        String anchor = (declared.name() + "-" + family.job()).replace(".", "").toLowerCase(Locale.ROOT);
        return List.of(
                family.job(),
                "[" + declared.name() + "](#" + anchor + ")",
                Words.of(declared.kind()) + (isDefault ? " (default)" : ""),
                declared.mechanism(),
                declared.traits().stream().sorted().map(Reference::name).collect(joining(", ")));
    }

    private static List<String> section(Family<?> family, Declaration method) {
        return List.of(
                "### " + method.name() + " (" + family.job() + ")",
                method.description(),
                "- Time: " + method.cost() + "\n- Source: " + method.citation(),
                method.parameters().isEmpty()
                        ? "It has no keys of its own."
                        : keys(method.parameters(), Parameter::help));
    }

    private static String signatures(GraphDatabaseService database, String query, String heading) {
        return database.executeTransactionally(
                query,
                Map.of(),
                result -> table(
                        List.of(heading, "Does", "Yields"),
                        result.stream()
                                .map(row -> List.of(
                                        code(row.get("name") + "(" + commas(row.get("arguments")) + ")"),
                                        row.get("description").toString(),
                                        commas(row.get("columns"))))));
    }

    private static String keys(List<Parameter<?>> keys, Function<Parameter<?>, String> meaning) {
        return table(
                List.of("Key", "Default", "Takes", "Meaning"),
                keys.stream()
                        .map(key -> List.of(
                                code(key.name()),
                                key.fallback() == null ? "" : code(literal(ConfigMaps.toCypher(key.fallback()))),
                                key.accepts(),
                                meaning.apply(key))));
    }

    private static String literal(Object value) {
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> entry.getKey() + ": " + literal(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        return value instanceof List<?> list
                ? list.stream().map(Reference::literal).collect(joining(", ", "[", "]"))
                : Words.show(value);
    }

    private static String commas(Object list) {
        return ((List<?>) list).stream().map(Object::toString).collect(joining(", "));
    }

    private static String name(Trait trait) {
        return Words.of(trait).replace('_', ' ');
    }

    private static String meaning(Trait trait) {
        return switch (trait) {
            case READS_NO_RELATIONSHIPS -> "Its result does not depend on the relationships.";
            case DELEGATES -> "The embeddings that it runs decide what weights and direction do.";
            case WEIGHTS -> "It uses relationship weights.";
            case DIRECTION -> "It uses the direction of a directed projection.";
            case ORDER_INDEPENDENT ->
                "Store ids do not affect the result, and nodes in symmetric positions get equal values.";
            case TRANSFERS -> "`train` gives a [model](models.md) that applies to other graphs.";
            case KEEPS_FEATURES -> "Part of each vector is the node's own features.";
            case POSITIONAL -> "Its roles say which nodes of this graph a node links to, so a community can be one.";
            case SEPARATES_SIDES -> "It keeps the two sides of a bipartite graph apart, however closely linked.";
            case NEEDS_FEATURES -> "It needs `featureProperties`.";
            case NEEDS_TIMES -> "It needs a `relationshipTimeProperty` in the projection.";
            case NEEDS_CLASSES -> "It needs a `labelProperty` to learn from.";
            case SOFT -> "It gives each node a share of every group, as `memberships`.";
        };
    }

    private static List<String> modesTaking(Parameter<?> key) {
        return Arrays.stream(Mode.values())
                .filter(mode -> mode.keys.contains(key))
                .map(Words::of)
                .toList();
    }
}
