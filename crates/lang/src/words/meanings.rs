//! The meanings that the files in `words/` list words for. The files say what each one covers.

use crate::clause::Mood;
use rowcall_core::Kind;
use serde::Deserialize;

use super::Form;

macro_rules! meanings {
    ($($(#[$doc:meta])* $name:ident { $($variant:ident)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }
    )*};
}

meanings! {
    /// A verb as something that a tester does.
    Act {
        Click DoubleClick RightClick Hover Drag Select Enter Repeat Change Clear Leave Tick Check Untick TurnOn Toggle
        Expand Collapse Search Filter Sort Submit Upload Scroll Wait Back Forward Reload Go Open Switch Close Accept
        Cancel SignIn SignOut Look Run Resize Command Compare Append
    }
    /// A verb as something that is expected.
    Outcome {
        Show List Filter Appear Open Hide Vanish Remove Add Go Stay Be Become Contain Say Fill Sort Start End Enable
        Disable Click Editable ReadOnly Select Deselect Expand Collapse Focus Require Mask Unmask Empty Reset Limit
        Accept Refuse Rise Fall Download Save SignIn SignOut Send Match Succeed Work
    }
    Mark {
        Article Its Any All That Only No Last Valid Wrong Invalid Malformed Unknown Different Existing Disallowed Given
        Entered Added Picked Found Attached Downloaded Unchecked Checked Disabled Enabled Empty Required Earlier Later
        Newest Filler New Former Whole Current
    }
    Adverb { Still Again Now NoMore Only Each Properly Wrongly InOrder Filler }
    Unit { Items Characters Digits Seconds Minutes Kilobytes Megabytes Times }
    Order { Ascending Descending Newest Oldest Alphabetical ReverseAlphabetical }
    /// An English function word.
    Function {
        Modal ModalNot Be BeNot Have Can Cannot Not And When Opening Whether At From To With Without For By Of Near
        Above Below Named Saying Containing Starting Until
    }
    /// A piece of a Korean predicate after its stem.
    Piece {
        End Question And While Or After When Even Joint Particle Do Passive Helper Lasting State Not Can Cannot Verify
        See
    }
    Particle { Topic Subject Object At From To Only Also Of And With Without Than Until }
    Word {
        Actor System Pronoun Site Browser Address Role Guest Account Credentials UserName Password Formatted SignInPage
        AccountMenu Picture Value AllData Nothing Blank NoData Keyword DefaultValue FileName Today Tomorrow Yesterday
        ThisMonth Day Date Period On Off Yes No Closer Key Keyboard Back Reload Search Resolution Up Down Total PerPage
        Nth Order DefaultOrder Dots PlainText Colour Shape Title Example Step Continuing Generic Stop Qualifier Fixed
        Whole Short Inside Belonging Near Located Containing Fitting Saying Adnominal CopyEnding PoliteEnding Record
        Field Naming FieldEnding Formatting Portion Anywhere HeadOfList Success Failure Neighbour Landing Loading
        Computer Describing Unchanged Basket BeforeSignIn Asking Operation Showing Arrangement Absent Status Changes
        Several Perceiving Cursor State FirstFolder Situated Matching Refreshing Highlighting Access Reflecting
        Activating Striking AskingUser Quoting Keeping Setting Browsing Or Negation Results TypedValue Condition
        Negative Forward Backward Language Extension Photo Spreadsheet Attachment Mail Elsewhere Inbox Taste Opinion
        Trouble Computed NoneOfThem InEveryRow Pane Sorting AtTheTop Christening Blur Sending Neither Caption Section
        Opener Styled End Most Least Unshown AllOfThem Both Outside AsEntered There Then Committing Contents Expectation
        BottomRow TopRow Authored Paraphrase Tally Drawer Body Emblem Reference InFirstRow FirstRow EveryRow Displayed
        KoreanVerb PlainVerb Idle SearchScope Measure AsItIs Arrow Screen WindowTitle Placeholder PlainAddress Before
        After NotBefore NotAfter Verifying Addressing Likewise
    }
}

/// The noun that says what sort of thing a phrase names: a [`Kind`], or one whose kind depends on the sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Noun {
    Confirmation,
    Landmark,
    Form,
    Filter,
    Header,
    Item,
    Copy,
    Number,
    #[serde(untagged)]
    Ui(Kind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub piece: Piece,
    /// The form of an auxiliary verb. Other pieces have only one.
    pub form: Option<Form>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cardinal(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ordinal(pub u32);

/// By its English name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub &'static str);

/// By its DOM name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub &'static str);

/// Another way to say these plainer words, in one column of a sheet or in any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Idiom {
    pub plain: &'static str,
    pub mood: Option<Mood>,
}
