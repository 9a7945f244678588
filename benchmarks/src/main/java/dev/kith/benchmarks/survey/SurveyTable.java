package dev.kith.benchmarks.survey;

import static dev.kith.benchmarks.setup.MarkdownTable.NOT_MEASURED;
import static dev.kith.benchmarks.setup.MarkdownTable.bytes;
import static dev.kith.benchmarks.setup.MarkdownTable.factor;
import static dev.kith.benchmarks.setup.MarkdownTable.time;
import static java.util.stream.Collectors.joining;

import dev.kith.benchmarks.quality.MethodQuality;
import dev.kith.benchmarks.setup.MarkdownTable;
import dev.kith.benchmarks.setup.MethodCall;
import dev.kith.benchmarks.survey.Findings.Miss;
import java.io.IOException;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.neo4j.driver.exceptions.ClientException;

/** Prints the {@link Survey} of each subject with its quality, and then the missed targets, the farthest first. */
public final class SurveyTable {
    private SurveyTable() {}

    public static void print(List<Subject> subjects, Survey.Setting setting, PrintWriter out) throws IOException {
        MarkdownTable table = new MarkdownTable(
                out,
                "Every method",
                "Method",
                "Time",
                "Quality",
                "Sizes",
                "Stream",
                "Write",
                "Slowest shape",
                "No module",
                "Two threads",
                "Growth",
                "Heap",
                "Missed");
        MethodQuality quality = new MethodQuality(setting.servers().get(0));
        List<Map.Entry<Subject, Miss>> misses = new ArrayList<>();
        for (Subject subject : subjects) {
            try {
                Findings found = Survey.of(subject, setting);
                MethodCall method = subject.method();
                table.row(cells(subject, found, method == null ? NOT_MEASURED : quality.of(method)));
                found.misses().forEach(miss -> misses.add(Map.entry(subject, miss)));
            } catch (ClientException refused) {
                table.emptyRow(subject.title(), "**refused:** " + refused.getMessage());
            }
        }
        MarkdownTable ranking = new MarkdownTable(out, "Missed targets", "Method", "Target", "Distance");
        misses.sort(Comparator.comparingDouble(miss -> -miss.getValue().distance()));
        for (Map.Entry<Subject, Miss> miss : misses) {
            ranking.row(
                    miss.getKey().title(),
                    miss.getValue().target(),
                    factor(miss.getValue().distance()));
        }
    }

    private static String[] cells(Subject subject, Findings found, String quality) {
        Findings.Scaling scaling = found.scaling();
        Findings.Growth growth = found.growth();
        Findings.Delivery delivery = found.delivery();
        return new String[] {
            subject.title(),
            time(found.commonSeconds()),
            quality,
            IntStream.of(delivery.size(), scaling.size(), growth.size())
                    .mapToObj(size ->
                            BigDecimal.valueOf(size, 3).stripTrailingZeros().toPlainString())
                    .collect(joining(", ")),
            times(delivery.stream()),
            times(delivery.write()),
            delivery.slowest().title() + " " + factor(delivery.slowdown()),
            factor(scaling.otherServerSeconds() / scaling.seconds()),
            factor(scaling.oneThreadSeconds() / scaling.seconds()),
            time(growth.seconds()) + ": " + factor(growth.time()) + ", " + factor(growth.memory()),
            bytes(growth.peakBytes()) + " of " + bytes(growth.reservedBytes()),
            found.misses().stream().map(Miss::target).collect(joining(", "))
        };
    }

    private static String times(List<Double> ofEachServer) {
        return ofEachServer.isEmpty()
                ? NOT_MEASURED
                : ofEachServer.stream().map(MarkdownTable::time).collect(joining(", "));
    }
}
