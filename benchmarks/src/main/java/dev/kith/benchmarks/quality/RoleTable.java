package dev.kith.benchmarks.quality;

import static dev.kith.benchmarks.quality.QualityTable.format;
import static dev.kith.benchmarks.setup.Dataset.AIRPORTS_BRAZIL;
import static dev.kith.benchmarks.setup.Dataset.AIRPORTS_USA;
import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;

import dev.kith.benchmarks.setup.Database;
import dev.kith.benchmarks.setup.MarkdownTable;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import org.neo4j.driver.Record;

/** Every role embedder on the airport graphs, whose labels are roles, beside the degree alone. */
public final class RoleTable {
    /** By the GemsLab library of structural embeddings, five-fold and ±0.07. */
    private static final Map<String, String> PUBLISHED_ON_BRAZIL = Map.of("struc2vec", "0.786", "xNetMF", "0.703");

    private RoleTable() {}

    public static void print(Database database, PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(
                out,
                "Role embeddings, as micro-F1",
                "Method",
                "airports-brazil",
                "Published",
                "Trained on usa, applied to brazil");
        if (!database.load(AIRPORTS_BRAZIL) || !database.load(AIRPORTS_USA)) {
            table.skippedRow("all", AIRPORTS_USA);
            return;
        }
        Scorer scorer = new Scorer(database);
        table.row("log degree", format(scorer.logDegree(AIRPORTS_BRAZIL)), NOT_MEASURED, NOT_MEASURED);
        for (Record method :
                database.query("CALL kith.help('embed') YIELD method, kind, transfers WHERE kind = 'role' RETURN *")) {
            String name = method.get("method").asString();
            String config = "{method: '" + name + "'}";
            table.row(
                    "`" + name + "`",
                    format(scorer.kith(AIRPORTS_BRAZIL, config)),
                    PUBLISHED_ON_BRAZIL.getOrDefault(name, NOT_MEASURED),
                    method.get("transfers").asBoolean()
                            ? format(scorer.transfer(AIRPORTS_USA, AIRPORTS_BRAZIL, config))
                            : NOT_MEASURED);
        }
    }
}
