package dev.kith.sandbox.graph;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * A made-up company in which communities and roles cut across each other: every {@code team} is a community, and
 * holds every {@code job}. A lead works with the whole team, engineers with most of each other, an intern only with
 * the lead, and a liaison with the lead, two engineers and three other teams' liaisons.
 */
public final class Organisation {
    private static final int TEAMS = 8;
    private static final double ENGINEERS_COLLABORATE = 0.75;
    private static final int CHANCE_CONTACTS = 6;

    private final List<Map<String, Object>> nodes = new ArrayList<>();
    private final List<Graph.Edge> edges = new ArrayList<>();
    private final List<Integer> liaisons = new ArrayList<>();
    private final List<List<Integer>> engineersByTeam = new ArrayList<>();
    private final Random random;

    private Organisation(long seed) {
        random = new Random(seed);
    }

    public static Graph generate(long seed) {
        Organisation organisation = new Organisation(seed);
        for (int team = 1; team <= TEAMS; team++) {
            organisation.addTeam("team-" + team);
        }
        organisation.linkLiaisons();
        organisation.addChanceContacts();
        return new Graph(organisation.nodes, organisation.edges);
    }

    private void addTeam(String team) {
        int lead = hire("lead", team);
        List<Integer> engineers = new ArrayList<>();
        for (int left = 8 + random.nextInt(3); left > 0; left--) {
            int engineer = hire("engineer", team);
            link(lead, engineer);
            for (int colleague : engineers) {
                if (random.nextDouble() < ENGINEERS_COLLABORATE) {
                    link(colleague, engineer);
                }
            }
            engineers.add(engineer);
        }
        engineersByTeam.add(engineers);
        for (int left = 3 + random.nextInt(2); left > 0; left--) {
            link(lead, hire("intern", team));
        }
        int liaison = hire("liaison", team);
        for (int contact : List.of(lead, engineers.get(0), engineers.get(1))) {
            link(contact, liaison);
        }
        liaisons.add(liaison);
    }

    /** A ring with spokes across it. Linking all to all would make the liaisons a community of their own. */
    private void linkLiaisons() {
        for (int team = 0; team < TEAMS; team++) {
            link(liaisons.get(team), liaisons.get((team + 1) % TEAMS));
            if (team < TEAMS / 2) {
                link(liaisons.get(team), liaisons.get(team + TEAMS / 2));
            }
        }
    }

    private void addChanceContacts() {
        for (int team = 0; team < CHANCE_CONTACTS; team++) {
            link(anyEngineerOf(team), anyEngineerOf(team + 1));
        }
    }

    private int anyEngineerOf(int team) {
        List<Integer> engineers = engineersByTeam.get(team);
        return engineers.get(random.nextInt(engineers.size()));
    }

    private int hire(String job, String team) {
        int id = nodes.size();
        nodes.add(Map.of("id", (long) id, "name", job + "-" + id, "job", job, "team", team));
        return id;
    }

    private void link(int source, int target) {
        edges.add(new Graph.Edge(source, target, Map.of()));
    }
}
