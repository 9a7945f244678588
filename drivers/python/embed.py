"""Streams a vector for each node, then shows what a mistake looks like."""

import os

from neo4j import GraphDatabase, Session
from neo4j.exceptions import ClientError

EMBED = """
    CALL kith.embed.stream($graph, $config) YIELD node, embedding
    RETURN toString(coalesce(node.name, node.id, elementId(node))) AS name, embedding"""


def embed(session: Session, config: dict[str, object]) -> None:
    # An empty map is the whole database. Rows arrive in batches, so they need not all fit in memory.
    count = 0
    for count, row in enumerate(session.run(EMBED, graph={}, config=config), start=1):
        if count <= 3:
            print(row["name"], row["embedding"])
    print(count, "rows")


def main() -> None:
    uri = os.environ.get("NEO4J_URI", "bolt://127.0.0.1:7687")
    username = os.environ.get("NEO4J_USERNAME", "neo4j")
    password = os.environ.get("NEO4J_PASSWORD")
    auth: tuple[str, str] | None = None if password is None else (username, password)

    with GraphDatabase.driver(uri, auth=auth) as driver, driver.session() as session:
        embed(session, {"method": "fastRP", "embeddingDimension": 4})
        try:
            embed(session, {"method": "fastRP", "embeddingDimensions": 4})
        except ClientError as error:
            print(f"{error.code}: {error.message}")


if __name__ == "__main__":
    main()
