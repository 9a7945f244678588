package dev.kith.neo4j;

import static dev.kith.neo4j.Database.assertRefused;
import static dev.kith.neo4j.Database.list;
import static dev.kith.neo4j.Database.maps;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.neo4j.call.Host;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DynamicsQuestionsTest {
    /** On each of the days 0 to 39, node 0 meets node 1 + day / 10. */
    @BeforeEach
    void loadMeetings() {
        Database.clear();
        rows("UNWIND range(0, 5) AS id CREATE (:Member {id: id})");
        rows("""
                UNWIND range(0, 39) AS day
                MATCH (a:Member {id: 0}), (b:Member {id: 1 + day / 10})
                WITH *, datetime('2024-03-10T09:30[Europe/Paris]') + duration({days: day}) AS at
                CREATE (a)-[:MET {day: day, real: day / 10.0, year: 2000.0 + day / 10, date: date(at), text: toString(date(at)),
                  zoned: at, local: localdatetime(at), millis: at.epochMillis, same: 1,
                  nanos: 1700000000000000001 + day, largest: 9223372036854775806 - day,
                  precise: datetime('2024-03-10T09:30Z') + duration({nanoseconds: day}),
                  mixed: CASE day WHEN 5 THEN at.epochMillis ELSE at END}]->(b)""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'day'            | windowCount: 3                | 0 13 26 40
            'day'            | windowSize: 12.5              | 0 13 25 38 50
            'day', from: -10 | windowSize: 25                | -10 15 40
            'day', until: 60 | windowCount: 2                | 0 30 60
            'real'           | windowSize: 1.1               | 0.0 1.1 2.2 3.3 4.4
            'year'           | concurrency: 1                | 2000 2001 2002 2003 2004
            'date'           | windowCount: 2                | 2024-03-10 2024-03-30 2024-04-19
            'text'           | windowSize: 21                | 2024-03-10 2024-03-31 2024-04-21
            'date'           | windowSize: duration('P1M')   | 2024-03-01 2024-04-01 2024-05-01
            'local'          | windowSize: duration('P3W')   | 2024-03-10T00:00 2024-03-31T00:00 2024-04-21T00:00
            'zoned'          | windowSize: duration('P3M')   | 2024-01-01T00:00+01:00[Europe/Paris] 2024-04-01T00:00+02:00[Europe/Paris] 2024-07-01T00:00+02:00[Europe/Paris]
            'millis', from: 1710028800000 | windowSize: 1728000000 | 1710028800000 1711756800000 1713484800000
            'date', from: date('2024-03-20') | windowSize: duration('P15D') | 2024-03-20 2024-04-04 2024-04-19
            'nanos'          | windowCount: 3                | 1700000000000000001 1700000000000000014 1700000000000000027 1700000000000000041
            'nanos'          | windowSize: 25                | 1700000000000000001 1700000000000000026 1700000000000000051
            'precise'        | windowCount: 2                | 2024-03-10T09:30Z 2024-03-10T09:30:00.000000020Z 2024-03-10T09:30:00.000000040Z
            """)
    void boundsComeInTheFormOfTheTimes(String time, String config, String bounds) {
        List<Map<String, Object>> windows = rows(call(time, config));
        assertThat(windows.get(0).get("from") + " "
                        + windows.stream()
                                .map(row -> row.get("until").toString())
                                .collect(Collectors.joining(" ")))
                .isEqualTo(bounds);
    }

    @ParameterizedTest
    @CsvSource({"real", "date", "zoned", "millis", "nanos", "largest", "precise"})
    void aWindowHoldsWhatItsBoundsSelect(String time) {
        List<Map<String, Object>> windows = rows(call("'" + time + "'", ""));
        assertThat(windows)
                .hasSize(10)
                .allSatisfy(row -> assertThat(row.get("relationshipCount"))
                        .isEqualTo(Database.value(
                                "MATCH ()-[r]->() WHERE $p1 <= r[$p0] < $p2 RETURN count(r)",
                                time,
                                row.get("from"),
                                row.get("until"))));
        assertThat(windows.stream()
                        .mapToLong(row -> (long) row.get("relationshipCount"))
                        .sum())
                .isEqualTo(40);
    }

    @Test
    void joinersAndLeaversAreCounted() {
        Map<String, Object> second = rows(call("'year'", "")).get(1);
        assertThat(second)
                .containsAllEntriesOf(Map.of(
                        "nodeCount", 2L, "relationshipCount", 10L, "joiners", 1L, "leavers", 1L, "switchers", 0L));
        assertThat(maps(second, "roles")).containsExactly(Map.of("roleId", 0L, "name", "leaf", "size", 2L));
        assertThat(maps(second, "transitions"))
                .hasSize(3)
                .contains(Map.of("from", "leaf", "to", "inactive", "count", 1L, "share", 0.5));
        assertThat(list(rows(call("'day', from: -40", "windowCount: 2")).get(0), "warnings")
                        .toString())
                .contains("1 of the 2 windows");
    }

    @Test
    void theStreamHasEveryNodeAndFreesItsMemory() {
        rows("CALL kith.graph.project('g', {relationshipTimeProperty: 'year'})");
        long available = Host.get().memory.available();
        List<Map<String, Object>> nodes = rows(
                "CALL kith.roles.dynamics.stream('g') YIELD node, changeScore, window, reason, roles RETURN node.id AS id, changeScore, window, reason, roles ORDER BY id");
        assertThat(nodes).hasSize(6);
        assertThat(nodes.get(1).get("roles")).asString().contains("leaf", "null");
        assertThat(nodes.get(5))
                .containsEntry("id", 5L)
                .containsEntry("changeScore", 0.0)
                .containsEntry("window", null);
        assertThat(rows("CALL kith.roles.dynamics.stream('g', {topK: 2})")).hasSize(2);
        assertThat(Host.get().memory.available()).isEqualTo(available);
    }

    @Test
    void windowsThatMakeNoSenseAreRefused() {
        assertRefused("CALL kith.roles.dynamics({})", "relationshipTimeProperty");
        assertRefused(call("'day'", "windowCount: 2, windowSize: 5"), "only one");
        assertRefused(call("'day'", "windowCount: 41"), "Lower windowCount");
        assertRefused(call("'day'", "windowSize: 40"), "a single window");
        assertRefused(call("'day'", "windowSize: duration('P1D')"), "as a number");
        assertRefused(call("'millis'", "windowSize: duration('P1D')"), "86400000 if they are epoch milliseconds");
        assertRefused(call("'date'", "windowSize: duration('-P1D')"), "positive");
        assertRefused(call("'date'", "windowSize: duration('PT1H')"), "finer than");
        assertRefused(call("'zoned'", "windowSize: 7"), "limit of 1000");
        assertRefused(call("'same'", ""), "nothing to follow");
        assertRefused(call("'mixed'", ""), "both dates and numbers");
    }

    private static String call(String time, String config) {
        return "CALL kith.roles.dynamics({relationshipTimeProperty: " + time + "}, {" + config + "})";
    }
}
