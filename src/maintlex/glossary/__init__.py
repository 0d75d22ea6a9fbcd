"""The user's terms, which always win over the model."""


class Glossary: ...
