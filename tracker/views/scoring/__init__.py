"""Recording a real table's piles and plays."""
