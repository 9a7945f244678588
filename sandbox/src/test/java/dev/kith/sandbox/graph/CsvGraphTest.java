package dev.kith.sandbox.graph;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.kith.sandbox.graph.Graph.Edge;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvGraphTest {
    private static final String NODES = "id,name,label,words\n1,café,0;1,4;5;6;7\n2,\"a, b\",1,\n3,#3,,8;9\n";
    private static final String EDGES = "source,target,weight\n1,2,1.5\n2,3,2\n";
    private static final Graph EXPECTED = new Graph(
            List.of(
                    Map.of("id", 1L, "name", "café", "label", "0;1"),
                    Map.of("id", 2L, "name", "a, b", "label", "1"),
                    Map.of("id", 3L, "name", "#3")),
            List.of(new Edge(0, 1, Map.of("weight", 1.5)), new Edge(1, 2, Map.of("weight", 2.0))));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                EDGES,
                "sep=,\n" + EDGES,
                "sep=;\r\nsource;target;weight\r\n1;2;1,5\r\n2;3;2\r\n",
                "\uFEFFsource,target,weight\r\n1,2,1.5\r\n2,3,2",
                "source,target,weight\r1,2,1.5\r2,3,2\r",
                "source;target;weight\n1;2;1,5\n2;3;2\n;;\n",
                "source\ttarget\tweight\n1\t2\t1.5\n2\t3\t2\n",
                "\"source\",\"target\",\"weight\"\n\"1\",\"2\",\"1.5\"\n\"2\",\"3\",\"2\"\n",
                "Weight , TARGET, Source,note,\n1.5E0, 2.0, 1.0,x,\n\n  \n2,3,2,,\n",
                "\n\nsource;target;weight\n1;2;1.5\n2;3;2\n",
                "My export\n" + EDGES,
                "```csv\n" + EDGES + "```\n",
                "Roads, rails, ferries and paths\nExported on,2024-02-01,by,Ada\n,,\n" + EDGES,
                "\"Roads, rails, ferries\nand paths\",,\n" + EDGES,
                "Roads, 2024;;\r\nSource;Target;Weight\r\n1;2;1,5\r\n2;3;2\r\n",
                "\"my\nnote\",source,target,weight\nx,1,2,1.5\ny,2,3,2\n",
                ";;\nsource;target;weight\n1;2;1.5\n2;3;2\n"
            })
    void readsWhatSpreadsheetsSave(String edges) throws IOException {
        assertThat(read(NODES, edges)).isEqualTo(EXPECTED);
    }

    @Test
    void readsUtf16AndGzip() throws IOException {
        Files.writeString(folder.resolve("Nodes.CSV"), "\uFEFF" + NODES, UTF_16LE);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("edges.csv.gz")))) {
            out.write(EDGES.getBytes(UTF_8));
        }
        assertThat(CsvGraph.read(folder)).isEqualTo(EXPECTED);
    }

    @Test
    void keepsTextIdsAndTypesTimes() throws IOException {
        Graph graph = read("id\n007\n7\nit's a b\n", "source,target,time\n007,it's a b,2024-02-01\n");
        assertThat(graph.nodes()).extracting(node -> node.get("id")).containsExactly("007", "7", "it's a b");
        assertThat(graph.edges()).containsExactly(new Edge(0, 2, Map.of("time", LocalDate.of(2024, 2, 1))));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            , | 1,234.5   | 2         | 1234.5 | 2
            , | 1,234     | 0.5       | 1234   | 0.5
            , | 1,234     | 1,000,000 | 1234   | 1000000
            , | 1.234     | 2         | 1.234  | 2
            , | 1,2340    | 2,500     | 1.234  | 2.5
            ; | 1.234     | 1,5       | 1234   | 1.5
            ; | 1.234,5   | 2.000.000 | 1234.5 | 2000000
            ; | 1.234     | 0.125     | 1.234  | 0.125
            ; | 1 234,5   | 2\u202F000 | 1234.5 | 2000
            ; | 1'234.5   | .5        | 1234.5 | 0.5
            """)
    void infersTheNotationOfWeightsFromTheWholeColumn(
            String delimiter, String first, String second, double expectedFirst, double expectedSecond)
            throws IOException {
        String edges = "source|target|weight\n1|2|\"%s\"\n2|3|\"%s\"\n".formatted(first, second);

        assertThat(read(NODES, edges.replace("|", delimiter)).edges())
                .extracting(edge -> edge.properties().get("weight"))
                .containsExactly(expectedFirst, expectedSecond);
    }

    @Test
    void removesThousandsSeparatorsFromTimesButNotFromIds() throws IOException {
        Graph graph = read("id\n192.168.100.200\n", "source;target;time\n192.168.100.200;192.168.100.200;1.700.000\n");

        assertThat(graph.nodes()).containsExactly(Map.of("id", "192.168.100.200"));
        assertThat(graph.edges()).containsExactly(new Edge(0, 0, Map.of("time", 1_700_000L)));
    }

    @Test
    void matchesAnEndWithThousandsSeparatorsUnlessItCouldBeAnotherId() throws IOException {
        String nodes = "id\n1\n1000\n1200\n";

        assertThat(read(nodes, "source;target\n1 000;1.200\n").edges()).containsExactly(new Edge(1, 2, Map.of()));
        assertThatThrownBy(() -> read(nodes, "source;target\n1;1.000\n"))
                .hasMessageContainingAll("line 2: the target '1.000' is not an id", "Write it as it is there");
    }

    @Test
    void doesNotTakeADataRowForTheHeader() {
        assertThatThrownBy(() -> read("code,name\nde,Germany\nid,Indonesia\nfr,France\n", EDGES))
                .hasMessageContaining("nodes.csv, line 1: no column is named 'id'");
    }

    @Test
    void storesNoColumnUnderAPropertyThatTheDemoWrites() throws IOException {
        String nodes = "id,role,community,roleName,roleVector,communityVector\n1,a,b,c,d,e\n";

        assertThat(read(nodes, "source,target\n1,1\n").nodes()).containsExactly(Map.of("id", 1L, "rolename", "c"));
    }

    static Stream<Arguments> faults() {
        String header = "source,target,weight\n";
        return Stream.of(
                arguments("from,to\n1,2\n", "line 1: no column is named 'source'", "rename the columns"),
                arguments("My export\n\n" + header + "1,9,1\n", "line 4: the target '9'", "add that node"),
                arguments(header + "1,2,1\n\n1,9,1\n", "line 4: the target '9' is not an id", "add that node"),
                arguments(header + ",2,1\n", "line 2: the source is empty", "Fill it in"),
                arguments(header + "1,2,1\n2,3,\n", "line 3: the weight is missing", "Fill it in"),
                arguments(header + "1,2,NaN", "line 2: the weight 'NaN' is not a number", "1234.5"),
                arguments(header + "1,2,-1\n", "line 2: the weight '-1' is out of range", "from 0 up"),
                arguments(
                        header + "1,2,\"1,234\"\n",
                        "line 2: the weight '1,234' is ambiguous",
                        "Write 1234 if it has a thousands separator, or 1,2340 if"),
                arguments(
                        "source;target;weight\n1;2;7\n2;3;1.234\n",
                        "line 3: the weight '1.234' is ambiguous",
                        "1.2340"),
                arguments(header + "1,2,\"12,34,5\"\n", "line 2: the weight '12,34,5' is not a number", "1234.5"),
                arguments(
                        "source;target;weight\n1;2;1,5\n2;3;1.25\n",
                        "line 3: the weight '1.25' has another decimal mark than '1,5' on line 2",
                        "one decimal"),
                arguments(header + "1,2,1,5\n", "line 2: 4 cells under a header of 3", "Put quotes"),
                arguments("source,target,note\n1,2,\"open\n2,3,x\n", "line 2: a quote opens", "Close it"),
                arguments("source,target,Target\n1,2,3\n", "line 1: two columns are named 'target'", "Rename"),
                arguments(header, "has a header but no rows", "Export it again"),
                arguments("", "is empty", "Export it again"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesFileLineCauseAndFix(String edges, String cause, String fix) {
        assertThatThrownBy(() -> read(NODES, edges))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("edges.csv", cause, fix);
    }

    @Test
    void refusesATotalRowButNotALinkedNodeOfThatName() throws IOException {
        String nodes = NODES + "Total,,1,\n";
        assertThatThrownBy(() -> read(nodes, EDGES))
                .hasMessageContaining("nodes.csv, line 5: 'Total' looks like a total row");
        assertThat(read(nodes, EDGES + "3,Total,1\n").nodes()).hasSize(4);
    }

    @Test
    void countsLinesInsideQuotes() {
        assertThatThrownBy(() -> read("id,name\n1,\"two\nlines\"\n1.0,x\n", EDGES))
                .hasMessageContaining("nodes.csv, line 4: the id '1.0' is also on line 2");
    }

    @Test
    void refusesALegacyEncoding() throws IOException {
        Files.writeString(folder.resolve("nodes.csv"), NODES, ISO_8859_1);
        assertThatThrownBy(() -> CsvGraph.read(folder)).hasMessageContainingAll("nodes.csv, line 2", "CSV UTF-8");
    }

    @Test
    void namesAMissingFile() throws IOException {
        Files.writeString(folder.resolve("nodes.csv"), NODES);
        assertThatThrownBy(() -> CsvGraph.read(folder)).hasMessageContaining("holds no edges.csv");
    }

    @Test
    void karateClubHasZacharysShape() throws IOException {
        Graph karate = KarateClub.graph();
        assertThat(karate.nodes()).hasSize(34);
        assertThat(karate.edges()).hasSize(78).doesNotHaveDuplicates();
        assertThat(karate.edges()).filteredOn(edge -> edge.target() == 33).hasSize(17);
    }

    private Graph read(String nodes, String edges) throws IOException {
        Files.writeString(folder.resolve("nodes.csv"), nodes);
        Files.writeString(folder.resolve("edges.csv"), edges);
        return CsvGraph.read(folder);
    }
}
