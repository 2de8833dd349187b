"""A real SPARQL server on loopback, holding a few facts in the shape of DBpedia's."""

import socket
import subprocess
import sys
from pathlib import Path

import pytest

from pagecomb.nlp.http import fetch

FACTS = """
@prefix cs: <http://cs.dbpedia.org/resource/> .
@prefix dbr: <http://dbpedia.org/resource/> .
@prefix dbo: <http://dbpedia.org/ontology/> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .

cs:Brno a dbo:City ; rdfs:label "Brno"@cs, "Brünn"@de ; dbo:populationTotal 400000 .
cs:Plzeň a dbo:City ; rdfs:label "Plzeň"@cs, "Pilsen"@de ; dbo:populationTotal 185000 .
cs:Kutná_Hora a dbo:City ; rdfs:label "Kutná Hora"@cs .
dbr:Sněžka a dbo:Mountain ; rdfs:label "Sněžka"@en ; dbo:elevation 1603.3 ; dbo:locatedInArea [] .
"""


@pytest.fixture(scope="session")
def oxigraph():
    """The address of the server's query endpoint."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--cors", "--bind", address]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server, pytest.MonkeyPatch.context() as patch:
        try:
            patch.setenv("no_proxy", "*")
            greeting = server.stderr.readline()
            assert greeting.startswith("Listening"), greeting
            fetch(f"http://{address}/store?default", data=FACTS.encode(), headers={"Content-Type": "text/turtle"})
            yield f"http://{address}/query"
        finally:
            server.kill()
