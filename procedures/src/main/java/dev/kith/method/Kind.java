package dev.kith.method;

import java.util.List;

/** What nearness in a result means (Rossi et al., TKDD 2020). */
public enum Kind {
    /** Nodes are close together in the graph. */
    COMMUNITY,
    /** Nodes have like structure around them, however far apart they are. */
    ROLE,
    /** Whatever its input means. */
    OTHER;

    /** The key that asks for communities or roles. */
    public static Parameter<Kind> parameter() {
        return Parameter.choice("kind", List.of(COMMUNITY, ROLE));
    }
}
