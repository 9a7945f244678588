package dev.kith.neo4j.pipeline;

import java.util.List;
import java.util.Map;

/** The columns that every job's summary has. Neo4j yields the public fields, those of subclasses included. */
public abstract class Summary {
    public String method = "";
    public String kind = "";
    public long nodeCount;
    public long projectMillis;
    public long computeMillis;
    public List<String> warnings = List.of();
    public Map<String, Object> statistics = Map.of();
    public Map<String, Object> configuration = Map.of();

    /** Records how many nodes or relationships the call has, and how many of them got no value. */
    abstract void count(long items, long skipped);

    /** The summary of a job on nodes. */
    public static class OfNodes extends Summary {
        public long nodesSkipped;

        @Override
        void count(long items, long skipped) {
            nodesSkipped = skipped;
        }
    }

    /** The summary of a job on relationships. */
    public static class OfRelationships extends Summary {
        public long relationshipCount;
        public long relationshipsSkipped;

        @Override
        void count(long items, long skipped) {
            relationshipCount = items;
            relationshipsSkipped = skipped;
        }
    }

    /** A summary with the model. */
    public interface OfTraining {
        void record(String model);
    }

    /** A summary with the three columns of a write. */
    public interface OfWrite {
        void record(long propertiesWritten, long writeMillis, String commit);
    }
}
