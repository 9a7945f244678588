package dev.kith.neo4j;

import static dev.kith.neo4j.Database.column;
import static dev.kith.neo4j.Database.row;
import static dev.kith.neo4j.Database.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kith.linalg.Kernels;
import dev.kith.neo4j.call.Host;
import dev.kith.registry.Families;
import dev.kith.registry.Registry;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HelpTest {
    @Test
    void listsEveryRegisteredMethodWithItsFacts() {
        assertThat(column("CALL kith.methods() YIELD job, method RETURN job + ' ' + method"))
                .isEqualTo(Families.ALL.stream()
                        .flatMap(family -> family.names().stream().map(name -> family.job() + " " + name))
                        .toList());
        assertThat(rows("CALL kith.methods() YIELD kind, mechanism, description, cost, citation"))
                .allSatisfy(row -> assertThat(row.values()).doesNotContain(""));
        assertThat(column("CALL kith.methods() YIELD parameters UNWIND parameters AS p RETURN p.description"))
                .doesNotContain("");
    }

    @Test
    void theDefaultsThatHelpShowsAreThoseThatCallsUse() {
        Database.loadKarate();
        List<Map<String, Object>> defaults = rows(
                "CALL kith.methods() YIELD job, kind, method, isDefault, parameters WHERE isDefault AND job <> 'subgraphs.embed' RETURN *");

        assertThat(defaults).hasSize(8).allSatisfy(help -> {
            Map<String, Object> used = Database.map(
                    row("CALL kith." + help.get("job") + ".stats({}, {kind: $p0})", help.get("kind")), "configuration");
            assertThat(used).containsEntry("method", help.get("method"));
            for (Map<String, Object> parameter : Database.maps(help, "parameters")) {
                assertThat(used.get(parameter.get("name"))).isEqualTo(parameter.get("default"));
            }
        });
    }

    @Test
    void helpTakesAMethodOrAJobInAnyCase() {
        assertThat(column("CALL kith.help('KMEANS') YIELD job RETURN job")).containsExactly("roles", "communities");
        assertThat(column("CALL kith.help('Roles') YIELD method RETURN method")).isEqualTo(Registry.ROLES.names());
        assertThat(rows("CALL kith.help()")).isEqualTo(rows("CALL kith.methods()"));
    }

    @Test
    void versionTellsTheReleaseAndWhetherSimdIsOn() {
        Map<String, Object> version = row("CALL kith.version()");

        assertThat(version)
                .containsEntry("simd", Kernels.BEST.isSimd())
                .containsEntry("maxBytes", Host.get().memory.limit());
        assertThat(version.get("version")).asString().matches("\\d+\\.\\d+\\.\\d+.*");
    }
}
