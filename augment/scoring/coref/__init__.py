"""Coreference metrics: MUC, B³, CEAFe, CEAFm, BLANC, LEA and the CoNLL score."""

from augment.scoring.coref.counts import Score
from augment.scoring.coref.entities import Entities
from augment.scoring.coref.scorer import Scores, score_clusters, score_documents

__all__ = ["Entities", "Score", "Scores", "score_clusters", "score_documents"]
