package dev.kith.embed.structural;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The 21 connected graphs of five nodes and their orbits 15 to 72, in Pržulj's numbering. A <em>shape</em> is a graph
 * on the positions 0 to 4 as ten bits: the link of 1 to 0, then those of 2 to 0 and 1, and so on.
 */
final class Graphlets {
    static final int NODES = 5;
    static final int FIRST_ORBIT = OrbitCounts.ORBITS;
    static final int ORBITS = 58;

    /** The orbit of the nodes a to e is {@code orbits} plus those of earlier graphlets; {@code places} names each. */
    private record Graphlet(String name, String edges, String orbits, String places) {}

    private static final List<Graphlet> ALL = List.of(
            new Graphlet("5-path", "ad bc ce de", "00112", "end,inside,middle"),
            new Graphlet("fork", "ad be ce de", "01123", "handle end,prong,handle,joint"),
            new Graphlet("4-star", "ae be ce de", "00001", "leaf,centre"),
            new Graphlet("bull", "ae bd cd ce de", "00122", "horn,chin,joint"),
            new Graphlet("long-tailed triangle", "ab be cd ce de", "01223", "tail end,tail,free corner,joint"),
            new Graphlet("two-tailed triangle", "ae be cd ce de", "00112", "tail,free corner,joint"),
            new Graphlet("5-cycle", "ab ae bc cd de", "00000", "corner"),
            new Graphlet("tailed 4-cycle", "ae bc bd ce de", "01223", "tail,far corner,near corner,joint"),
            new Graphlet("dart", "ae bd cd be ce de", "01123", "tail,tip,chord,joint"),
            new Graphlet("bow tie", "ab cd ae be ce de", "00001", "wing,knot"),
            new Graphlet("kite", "ac bd be cd ce de", "01233", "tail,tip,joint,chord"),
            new Graphlet("2-by-3 biclique", "ad ae bd be cd ce", "00011", "larger side,smaller side"),
            new Graphlet("house", "ab ad be cd ce de", "00122", "floor,roof,eaves"),
            new Graphlet("book", "ad ae bd be cd ce de", "00011", "page,spine"),
            new Graphlet("tailed 4-clique", "ae bc bd cd be ce de", "01112", "tail,free corner,joint"),
            new Graphlet("fan", "ad bc ae be cd ce de", "00112", "rim end,rim,hub"),
            new Graphlet("bridged diamond", "ab ac bd be cd ce de", "01122", "bridge,tip,chord"),
            new Graphlet("capped 4-clique", "ad ae bc bd be cd ce de", "01122", "cap,free corner,joint"),
            new Graphlet("wheel", "ab ad bc cd ae be ce de", "00001", "rim,hub"),
            new Graphlet("5-clique less an edge", "ac ad ae bc bd be cd ce de", "00111", "tip,core"),
            new Graphlet("5-clique", "ab ac ad ae bc bd be cd ce de", "00000", "corner"));

    static final List<String> NAMES = names();

    private static final byte[] ORBIT = new byte[NODES << 10];

    static {
        Arrays.fill(ORBIT, (byte) -1);
        int earlier = 0;
        for (Graphlet graphlet : ALL) {
            place(graphlet, earlier, new int[NODES], 0, 0);
            earlier += places(graphlet).size();
        }
    }

    private Graphlets() {}

    /** The orbit of a position, counted from {@link #FIRST_ORBIT}; negative if the shape is not connected. */
    static int orbit(int shape, int position) {
        return ORBIT[shape * NODES + position];
    }

    /** The part of a shape that links {@code position} to the earlier positions whose bits {@code earlier} has. */
    static int links(int position, int earlier) {
        return earlier << (position * (position - 1) / 2);
    }

    /** Enters the graphlet with its nodes from {@code node} on at the free positions, in every order. */
    private static void place(Graphlet graphlet, int firstOrbit, int[] positions, int node, int taken) {
        if (node < NODES) {
            for (int position = 0; position < NODES; position++) {
                if ((taken >> position & 1) == 0) {
                    positions[node] = position;
                    place(graphlet, firstOrbit, positions, node + 1, taken | 1 << position);
                }
            }
            return;
        }
        int shape = 0;
        for (String edge : graphlet.edges.split(" ", -1)) {
            int one = positions[edge.charAt(0) - 'a'];
            int other = positions[edge.charAt(1) - 'a'];
            shape |= links(Math.max(one, other), 1 << Math.min(one, other));
        }
        for (int each = 0; each < NODES; each++) {
            ORBIT[shape * NODES + positions[each]] = (byte) (firstOrbit + graphlet.orbits.charAt(each) - '0');
        }
    }

    private static List<String> places(Graphlet graphlet) {
        return List.of(graphlet.places.split(",", -1));
    }

    private static List<String> names() {
        List<String> plain = ALL.stream()
                .flatMap(graphlet -> places(graphlet).stream().map(place -> place + " of a " + graphlet.name))
                .toList();
        return IntStream.range(0, ORBITS)
                .mapToObj(orbit -> "o" + (FIRST_ORBIT + orbit) + " " + plain.get(orbit))
                .toList();
    }
}
