"""The experiment of Löwenmark et al.: does substituting a glossary's terms help an encoder?"""
