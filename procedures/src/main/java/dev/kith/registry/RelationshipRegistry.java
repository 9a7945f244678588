package dev.kith.registry;

import dev.kith.community.LinkCommunities;
import dev.kith.embed.edge.EdgeOrbitVectors;
import dev.kith.embed.edge.EdgeReFeX;
import dev.kith.embed.edge.EndVectors;
import dev.kith.method.Assignment;
import dev.kith.method.Embedder;
import dev.kith.method.Method;
import dev.kith.role.edge.EdgeRoles;
import java.util.List;

/** The methods for relationships, by job. Their results have a value for each edge, as {@code Edges} numbers them. */
public final class RelationshipRegistry {
    public static final Family<Embedder> EMBED = new Family<>(
            "relationships.embed",
            List.of(
                    new EdgeOrbitVectors(),
                    new EdgeReFeX(),
                    combining(EndVectors.Operator.HADAMARD),
                    combining(EndVectors.Operator.MEAN),
                    combining(EndVectors.Operator.L1),
                    combining(EndVectors.Operator.L2)));

    public static final Family<Method<Assignment>> ROLES =
            new Family<>("relationships.roles", List.of(new EdgeRoles()));

    public static final Family<Method<Assignment>> COMMUNITIES =
            new Family<>("relationships.communities", List.of(new LinkCommunities()));

    public static final List<Family<?>> ALL = List.of(EMBED, ROLES, COMMUNITIES);

    private RelationshipRegistry() {}

    private static Embedder combining(EndVectors.Operator operator) {
        return new EndVectors(operator, kind -> Registry.EMBED.defaultFor(kind).orElseThrow());
    }
}
