# Build from the repository's root: docker build -f docker/Dockerfile -t kith .
ARG NEO4J_IMAGE=neo4j:2026.10.2-community

FROM maven:3.10-eclipse-temurin-25 AS build
WORKDIR /kith
COPY . .
RUN mvn -B -ntp -q -pl procedures -Dmaven.test.skip=true package

# The image has Java 25, the vector module and Cypher 25 by default.
FROM ${NEO4J_IMAGE}
COPY --from=build --chown=neo4j:neo4j /kith/procedures/target/kith.jar /var/lib/neo4j/plugins/kith.jar
# The server neither announces itself nor sends usage data.
ENV NEO4J_server_fleet__discovery_enabled=false \
    NEO4J_dbms_fleet__manager_enabled=false \
    NEO4J_dbms_usage__report_enabled=false \
    NEO4J_client_allow__telemetry=false \
    NEO4J_server_bolt_telemetry_enabled=false
